#include "merge.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../../text/prose/likeness.h"
#include "../../text/utf16_offsets.h"
#include "references.h"
#include "review.h"

namespace thoughtgraph::merging {
namespace {

class EvidenceWriter {
 public:
  EvidenceWriter(const Merge& merge, const Sources& sources) : merge_(merge), sources_(sources), offsets_(merge.text) {}

  Value write() const {
    return Value::object({{"paragraphs", each(merge_.paragraphs)},
                          {"conflicts", each(merge_.conflicts)},
                          {"lost", each(merge_.lost)},
                          {"unsupported", each(merge_.unsupported)},
                          {"dropped", each(merge_.dropped)},
                          {"changed", each(merge_.changed)},
                          {"references", each(merge_.references)},
                          {"verified", Value::object({{"byCode", merge_.verifiedByCode},
                                                      {"byJudge", merge_.verifiedByJudge},
                                                      {"toRead", each(merge_.toRead)}})}});
  }

 private:
  template <typename T>
  Value each(const std::vector<T>& items) const {
    Value::Array values;
    values.reserve(items.size());
    for (const T& item : items) values.push_back(valueOf(item));
    return values;
  }

  Value inAnswer(Span span) const { return toValue(offsets_(span)); }

  Value withSpan(const Value& object, const char* key, const std::optional<Span>& span) const {
    return span ? object.with({{key, inAnswer(*span)}}) : object;
  }

  Value::Object located(const Passage& passage) const {
    Value::Object members{{"source", passage.source}, {"span", toValue(sources_.inUnits(passage))}};
    if (const size_t page = sources_.pageOf(passage)) members.emplace_back("page", page);
    return members;
  }

  Value valueOf(const Passage& passage) const {
    return Value::object({{"text", sources_.text(passage)}}).with(located(passage));
  }

  Value valueOf(Span span) const { return Value::object({{"text", span.of(merge_.text)}, {"span", inAnswer(span)}}); }

  Value valueOf(const Merge::Paragraph& paragraph) const {
    std::vector<uint64_t> order;
    order.reserve(paragraph.passages.size());
    for (const Passage& passage : paragraph.passages) order.push_back(prose::paired(passage.source, order.size()));
    prose::makeSet(order);
    Value::Array from;
    Value::Array passages;
    for (const uint64_t entry : order) {
      const Passage& passage = paragraph.passages[prose::lowOf(entry)];
      if (from.empty() || from.back() != Value(passage.source)) from.emplace_back(passage.source);
      passages.emplace_back(located(passage));
    }
    return Value::object(
        {{"span", inAnswer(paragraph.span)}, {"sources", std::move(from)}, {"passages", std::move(passages)}});
  }

  Value valueOf(const Merge::Version& version) const {
    const Value value = withSpan(valueOf(version.passage), "keptAs", version.keptAs);
    return version.wording ? value.with({{"wording", *version.wording}}) : value;
  }

  Value valueOf(const Merge::Conflict& conflict) const {
    const Value value = withSpan(Value::object({{"versions", each(conflict.versions)}}), "span", conflict.span);
    return conflict.chosen ? value.with({{"chosen", *conflict.chosen}}) : value;
  }

  Value valueOf(const Merge::Loss& loss) const {
    return Value::object({{"kind", loss.kind}}).with(valueOf(loss.passage).members());
  }

  Value valueOf(const Merge::Dropped& dropped) const {
    return withSpan(valueOf(dropped.passage).with({{"reason", dropped.reason}, {"by", dropped.by}}), "keptAs",
                    dropped.keptAs);
  }

  Value valueOf(const Merge::Change& change) const {
    return valueOf(change.span).with({{"kind", change.kind}, {"original", valueOf(change.original)}});
  }

  Value valueOf(const Merge::Reference& reference) const {
    return withSpan(valueOf(reference.span), "target", reference.target);
  }

  const Merge& merge_;
  const Sources& sources_;
  Utf16Offsets offsets_;
};

/// From shortly before the first word that the other text does not have in its place.
std::string_view whereItDiffers(std::string_view text, std::string_view other) {
  constexpr size_t kLead = 45;
  // The first word may be a label.
  const std::string_view own = text.substr(std::min(text.size(), text.find(' ')));
  const std::string_view theirs = other.substr(std::min(other.size(), other.find(' ')));
  const size_t same =
      spanOf(own, text).start + static_cast<size_t>(std::ranges::mismatch(own, theirs).in1 - own.begin());
  const size_t start = same > kLead ? text.find(' ', same - kLead) : 0;
  return start < same ? text.substr(start) : text;
}

void remarkOn(const Merge::Conflict& conflict, const Sources& sources, Merge& merge) {
  constexpr size_t kMostQuoted = 4;
  std::vector<std::string> quotes(conflict.versions.size());
  for (size_t i = 0; i < std::min(quotes.size(), kMostQuoted); ++i) {
    const Passage& passage = conflict.versions[i].passage;
    const std::string_view other = sources.text(conflict.versions[(i + 1) % quotes.size()].passage);
    quotes[i] = quote(whereItDiffers(sources.text(passage), quotes.size() > 1 ? other : "")) + " (" +
                placeOf(passage, sources) + ")";
  }
  if (quotes.empty() && conflict.span) quotes.push_back(quote(conflict.span->of(merge.text)));
  std::string lead = conflict.isMarked ? "The merge marks a conflict"
                                       : "The documents seem to disagree, and the merge does not mark it";
  if (const auto winner = conflict.chosen ? conflict.chosen : conflict.preferred) {
    lead = "A conflict was settled for " + sources.name(conflict.versions[*winner].passage.source);
  } else if (sources.prefer != Sources::Preference::None) {
    lead += ", which `prefer` could not safely settle";
  }
  merge.remark("conflict", lead + ": " + listed(quotes, kMostQuoted));
}

}  // namespace

void Merge::remark(const std::string& code, std::string message) {
  constexpr size_t kMostOfAKind = 50;
  const size_t count = ++counts_[prose::hashOf(code)];
  if (count > kMostOfAKind) {
    message = "The evidence lists " + std::to_string(count - kMostOfAKind) + " more of this kind.";
    const size_t last = counts_.emplace(prose::hashOf(code + "+"), notes_.size()).first->second;
    if (last < notes_.size()) {
      notes_[last].message = std::move(message);
      return;
    }
  }
  notes_.push_back({code, std::move(message)});
}

Conclusion conclusionOf(Merge merge, const Sources& sources) {
  Value::Array decisions;
  for (const Merge::Conflict& conflict : merge.conflicts) {
    remarkOn(conflict, sources, merge);
    if (!conflict.isEntangled) continue;
    for (const Merge::Version& version : conflict.versions) merge.toRead.push_back(version.passage);
    merge.verifiedByCode -= std::min(merge.verifiedByCode, conflict.versions.size());
  }
  std::erase_if(merge.conflicts, [](const Merge::Conflict& conflict) { return conflict.isEntangled; });
  for (size_t i = 0; i < merge.conflicts.size(); ++i) {
    if (const auto& keep = merge.conflicts[i].preferred)
      decisions.push_back(Value::object({{"conflict", i}, {"keep", *keep}}));
  }
  checkReferences(merge, sources);
  Conclusion conclusion{merge.text, EvidenceWriter(merge, sources).write(), merge.notes(),
                        merge.isComplete && !trim(merge.text).empty()};
  if (decisions.empty()) return conclusion;
  const Value settled = reviewed(sources.documents(), conclusion.answer, conclusion.evidence, decisions, "prefer");
  conclusion.answer = settled["answer"];
  conclusion.evidence = settled["evidence"];
  return conclusion;
}

std::string quote(std::string_view text) { return "\"" + excerpt(text, 90) + "\""; }

std::string placeOf(const Passage& passage, const Sources& sources) {
  const size_t page = sources.pageOf(passage);
  return sources.name(passage.source) + (page == 0 ? "" : ", page " + std::to_string(page));
}

}  // namespace thoughtgraph::merging
