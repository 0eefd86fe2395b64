#include "coverage.h"

#include <algorithm>
#include <array>
#include <utility>

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/utf16_offsets.h"
#include "conflicts.h"

namespace thoughtgraph::merging {
namespace {

using prose::hashOf;
using prose::likeness;
using prose::lowOf;
using prose::makeSet;
using prose::paired;
using prose::sharedBy;

constexpr auto kKindNames = std::to_array<const char*>({"figure", "date", "name", "clause"});
/// The evidence has them all.
constexpr size_t kMostNotesOfAKind = 50;
/// A line that many sources share names them where it first stands. To do so at each repeat would be quadratic.
constexpr std::ptrdiff_t kMostSourcesOfARepeat = 16;

std::string kindOf(const Loss& loss) { return kKindNames[static_cast<size_t>(loss.kind)]; }

std::string quote(std::string_view text) { return "\"" + excerpt(text, 90) + "\""; }

/// The words around a part of a clause, quoted.
std::string around(const Clauses& clauses, size_t clause, Span part) {
  constexpr size_t kLead = 50;
  const std::string_view text = clauses.texts[clauses[clause].text];
  Span shown = clauses[clause].span;
  if (part.start > shown.start + kLead) {
    shown.start =
        std::min(part.start, part.start - kLead + std::min(kLead, text.substr(part.start - kLead, kLead).find(' ')));
  }
  return quote(shown.of(text));
}

std::string inContext(const Clauses& clauses, size_t clause, Span part) {
  const std::string context = around(clauses, clause, part);
  return part == clauses[clause].span ? context
                                      : quote(part.of(clauses.texts[clauses[clause].text])) + " in " + context;
}

std::string inContext(const Comparison& comparison, size_t unsupported) {
  const Figure& figure = comparison.answer.figures[unsupported];
  return inContext(comparison.answer, figure.clause, figure.span);
}

/// Pairs of a clause of the answer, or the first that is like it, and a source that it draws on.
std::vector<uint64_t> origins(const Comparison& comparison, const Losses& losses) {
  const Clauses& sources = comparison.sources;
  std::vector<uint64_t> pairs;
  const auto add = [&](size_t place, size_t clause) {
    const Hash signature = comparison.answer[place].signature;
    // A clause that was copied draws only on the sources that say much the same.
    if (signature != sources[clause].signature && comparison.firstInSources.contains(signature) &&
        (sources[clause].figures.size() > 0 ||
         likeness(sources.wordsOf(clause), comparison.answer.wordsOf(place)) < 70))
      return;
    if (signature != 0) pairs.push_back(paired(comparison.firstInAnswer.at(signature), sources[clause].text));
  };
  for (size_t i = 0; i < sources.size(); ++i) {
    if (losses.keptAs[i] != kNone) add(losses.keptAs[i], i);
  }
  for (size_t i = 0; i < sources.figures.size(); ++i) {
    if (comparison.keptAs[i] == kNone) continue;
    const Hash signature = comparison.answer[comparison.answer.figures[comparison.keptAs[i]].clause].signature;
    pairs.push_back(paired(comparison.firstInAnswer.at(signature), sources[sources.figures[i].clause].text));
  }
  makeSet(pairs);
  return pairs;
}

Value paragraphsOf(const Comparison& comparison, const Losses& losses, const Index& sourceIndex,
                   const Utf16Offsets& offsets) {
  const Clauses& answer = comparison.answer;
  const std::vector<uint64_t> pairs = origins(comparison, losses);
  Value::Array paragraphs;
  for (size_t i = 0; i < answer.size();) {
    Span span = answer[i].span;
    std::vector<uint32_t> sources;
    for (const size_t first = i; i < answer.size() && (i == first || !answer[i].startsParagraph); ++i) {
      span.end = answer[i].span.end;
      const size_t before = sources.size();
      const size_t like = comparison.firstInAnswer.at(answer[i].signature);
      const auto from = std::ranges::lower_bound(pairs, paired(like, 0));
      const auto to = std::ranges::lower_bound(pairs, paired(like + 1, 0));
      if (i != like && to - from > kMostSourcesOfARepeat) continue;
      for (auto pair = from; pair != to; ++pair) sources.push_back(static_cast<uint32_t>(lowOf(*pair)));
      if (sources.size() > before) continue;
      const Words words = answer.wordsOf(i);
      for (const size_t clause : sourceIndex.nearest(words)) {
        if (2 * sharedBy(words, comparison.sources.wordsOf(clause)) < words.size()) continue;
        sources.push_back(static_cast<uint32_t>(comparison.sources[clause].text));
        break;
      }
    }
    makeSet(sources);
    paragraphs.push_back(Value::object({{"span", toValue(offsets(span))}, {"sources", Value::arrayOf(sources)}}));
  }
  return paragraphs;
}

std::string sourceName(const Clauses& sources, size_t clause) {
  return "document " + std::to_string(sources[clause].text + 1);
}

/// Adds notes up to a limit for each code, and then says how many more there are.
class Remarks {
 public:
  explicit Remarks(Notes& notes) : notes_(notes) {}

  void add(const std::string& code, std::string message) {
    const size_t count = ++counts_[hashOf(code)];
    if (count > kMostNotesOfAKind) {
      message = "The evidence lists " + std::to_string(count - kMostNotesOfAKind) + " more of this kind.";
      const size_t last = counts_.emplace(hashOf(code + "+"), notes_.size()).first->second;
      if (last < notes_.size()) {
        notes_[last].message = std::move(message);
        return;
      }
    }
    notes_.push_back({code, std::move(message)});
  }

 private:
  Notes& notes_;
  Table counts_;
};

Value reportLosses(const Clauses& sources, const Losses& losses, Remarks& remarks) {
  std::vector<Utf16Offsets> offsets;
  offsets.reserve(sources.texts.size());
  for (const std::string_view text : sources.texts) offsets.emplace_back(text);
  Value::Array lost;
  for (const Loss& loss : losses.lost) {
    const size_t source = sources[loss.clause].text;
    lost.push_back(Value::object({{"kind", kindOf(loss)},
                                  {"text", loss.span.of(sources.texts[source])},
                                  {"source", source},
                                  {"span", toValue(offsets[source](loss.span))}}));
    remarks.add("lost_" + kindOf(loss), std::string("The merge ") + (loss.isFigure() ? "lacks" : "may lack") + " a " +
                                            kindOf(loss) + " of " + sourceName(sources, loss.clause) + ": " +
                                            inContext(sources, loss.clause, loss.span));
  }
  return lost;
}

Value reportConflicts(const Comparison& comparison, const Index& sourceIndex, const Utf16Offsets& offsets,
                      Remarks& remarks) {
  const Clauses& sources = comparison.sources;
  Value::Array conflicts;
  for (const Conflict& conflict : conflictsIn(comparison, sourceIndex)) {
    Value::Array versions;
    std::vector<std::string> quotes;
    for (const uint32_t clause : conflict.versions) {
      versions.push_back(Value::object({{"source", sources[clause].text}, {"text", sources.textOf(clause)}}));
      const Clause& version = sources[clause];
      const Span point = version.figures.size() > 0 ? sources.figures[version.figures.start].span : version.span;
      quotes.push_back(around(sources, clause, point) + " (" + sourceName(sources, clause) + ")");
    }
    Value entry = Value::object({{"versions", std::move(versions)}});
    if (conflict.span) entry = entry.with({{"span", toValue(offsets(*conflict.span))}});
    conflicts.push_back(std::move(entry));
    if (quotes.empty() && conflict.span) quotes.push_back(quote(conflict.span->of(comparison.answer.texts.front())));
    remarks.add("conflict", (conflict.isMarked ? "The merge marks a conflict: "
                                               : "The documents seem to disagree, and the merge does not mark it: ") +
                                listed(quotes, 4));
  }
  return conflicts;
}

}  // namespace

Comparison compare(const Value& documents, const Value& merged) {
  std::vector<std::string_view> texts;
  for (const Value& document : documents.items()) texts.emplace_back(document.text());
  return {std::move(texts), merged.text()};
}

std::string feedbackOn(const Comparison& comparison, const Losses& losses, size_t tokens) {
  const Clauses& sources = comparison.sources;
  std::string feedback;
  const std::string more = "There is more; check every line.";
  size_t used = estimateTokens(more);
  const auto add = [&](const std::string& fault) {
    used += estimateTokens(escapeTags(fault));
    feedback += used <= tokens ? fault : more;
    return used <= tokens;
  };
  for (const size_t figure : losses.unsupported) {
    if (!add("In no source: " + inContext(comparison, figure) + ". ")) return feedback;
  }
  for (const Loss& loss : losses.lost) {
    const std::string source = "Doc" + std::to_string(sources[loss.clause].text + 1);
    if (!add((loss.isFigure() ? "Missing from " : "Perhaps missing from ") + source + ": " +
             inContext(sources, loss.clause, loss.span) + ". "))
      break;
  }
  return feedback;
}

Conclusion concludeMerge(const Value& documents, const Value& merged) {
  const Comparison comparison = compare(documents, merged);
  const Losses losses(comparison);
  const Index sourceIndex(comparison.sources.allWords());
  const Utf16Offsets offsets(merged.text());
  Conclusion conclusion{merged, {}, {}, !losses.isFatal() && !trim(merged.text()).empty()};
  Remarks remarks(conclusion.notes);
  if (losses.lostMostText)
    remarks.add("lost_text", "The merge lacks most of what the documents say, or all that one of them says.");

  Value::Array unsupported;
  for (const size_t figure : losses.unsupported) {
    const Span span = comparison.answer.figures[figure].span;
    unsupported.push_back(Value::object({{"text", span.of(merged.text())}, {"span", toValue(offsets(span))}}));
    remarks.add("unsupported_figure",
                "The merge has a figure that is in no document: " + inContext(comparison, figure));
  }
  const Value lost = reportLosses(comparison.sources, losses, remarks);
  conclusion.evidence = Value::object({{"paragraphs", paragraphsOf(comparison, losses, sourceIndex, offsets)},
                                       {"conflicts", reportConflicts(comparison, sourceIndex, offsets, remarks)},
                                       {"lost", lost},
                                       {"unsupported", std::move(unsupported)}});
  return conclusion;
}

}  // namespace thoughtgraph::merging
