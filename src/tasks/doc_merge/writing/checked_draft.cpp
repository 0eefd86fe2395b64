#include "checked_draft.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "../../../core/text.h"
#include "misplaced.h"

namespace thoughtgraph::merging {
namespace {

using Kind = Finding::Kind;

/// Whether the finding is only about the name of a source, such as the 2 of "(v2.docx only)".
bool isOnASourcesName(const Finding& finding, std::string_view draft, const Excerpts& excerpts) {
  constexpr size_t kMostNames = 16;
  if (finding.kind != Kind::UnsupportedFigure) return false;
  const auto holdsIt = [&](const std::string& name) {
    const size_t from = finding.written.end - std::min(finding.written.end, name.size());
    return name.size() > finding.written.size() &&
           contains(Span{from, finding.written.start + name.size()}.of(draft), name);
  };
  const std::vector<std::string>& names = excerpts.names();
  return std::any_of(names.begin(), names.begin() + static_cast<ptrdiff_t>(std::min(names.size(), kMostNames)),
                     holdsIt);
}

/// A merge may choose the shorter of two titles: "Lease" for "Lease and Guarantee".
bool isOnAShorterTitle(const Finding& finding, const Clauses& sources) {
  return finding.kind == Kind::ChangedMeaning && finding.change == prose::Change::Condition &&
         sources.sentences[sources[finding.clause].sentence].isTitle;
}

class Closeness {
 public:
  explicit Closeness(const Comparison& comparison) : sources_(comparison.sources), answer_(comparison.answer) {
    for (const prose::Sentence& sentence : sources_.sentences) wordings_.emplace(sentence.wording, 0);
    for (const Words words : sources_.allWords()) {
      for (const uint32_t word : words) words_.emplace(word, 0);
    }
    size_t rewritten = 0;
    for (const prose::Sentence& sentence : answer_.sentences)
      rewritten += sentence.isTitle || wordings_.contains(sentence.wording) ? 0 : 1;
    // Two rewritten sentences are always allowed: the faulty one, and one more.
    isMostlyCopied_ = rewritten <= 2 || 4 * rewritten <= answer_.sentences.size();
  }

  bool isSure(const Finding& finding) const {
    if (finding.kind == Kind::Repeated) return true;
    if (finding.place != kNone && isBesideAMarker(finding.place)) return false;
    if (finding.kind == Kind::ChangedMeaning) return isMostlyCopied_ || areNearlyOne(finding.clause, finding.place);
    if (finding.kind == Kind::UnsupportedSentence && hasOnlyKnownWords(finding.place)) return false;
    // A number may be said in another way: "a quarter past six".
    const bool isFigure = finding.kind == Kind::LostFigure || finding.kind == Kind::LostDate;
    return isMostlyCopied_ ||
           (isFigure && std::ranges::any_of(finding.span.of(sources_.texts[sources_[finding.clause].text]), isDigit));
  }

 private:
  /// On a line that has one.
  bool isBesideAMarker(size_t place) const {
    constexpr size_t kReach = 4000;
    const std::string_view text = answer_.texts.front();
    const Span span = answer_[place].span;
    const std::string_view near = Span{span.start - std::min(span.start, kReach), span.end + kReach}.of(text);
    const size_t start = near.rfind('\n', std::min(span.start, kReach)) + 1;
    return contains(lowercase(near.substr(start, near.find('\n', std::min(span.start, kReach) + span.size()) - start)),
                    "[conflict:");
  }

  /// It may be put together from two sentences of a source.
  bool hasOnlyKnownWords(size_t place) const {
    return std::ranges::all_of(answer_.wordsOf(place), [&](uint32_t word) { return words_.contains(word); });
  }

  bool areNearlyOne(size_t clause, size_t place) const {
    constexpr size_t kLeastLikeness = 90;
    const auto wordsAround = [](const Clauses& clauses, size_t one) {
      return prose::wordsOf(clauses, clauses.sentences[clauses[one].sentence].clauses);
    };
    return prose::likeness(wordsAround(sources_, clause), wordsAround(answer_, place)) >= kLeastLikeness;
  }

  const Clauses& sources_;
  const Clauses& answer_;
  Table wordings_;
  Table words_;
  bool isMostlyCopied_ = false;
};

}  // namespace

CheckedDraft::CheckedDraft(Excerpts given, Value written)
    : excerpts(std::move(given)),
      text(std::move(written)),
      comparison(excerpts.views(), text.text()),
      findings(comparison) {
  std::erase_if(findings.all, [&](const Finding& finding) {
    return isOnASourcesName(finding, text.text(), excerpts) || isOnAShorterTitle(finding, comparison.sources) ||
           (excerpts.isOfFormat1 && finding.kind == Kind::Repeated);
  });
  std::optional<Closeness> closeness;
  for (Finding& finding : findings.all) {
    if (finding.weight != Finding::Weight::Fault) continue;
    if (!closeness) closeness.emplace(comparison);
    if (!closeness->isSure(finding)) finding.weight = Finding::Weight::DoubtfulFault;
  }
  if (!excerpts.isOfFormat1) addMisplaced(comparison, findings.all);
}

}  // namespace thoughtgraph::merging
