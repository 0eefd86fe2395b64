#include "account.h"

#include <algorithm>
#include <array>
#include <utility>

#include "../../../core/text.h"
#include "../alignment/fingerprints.h"
#include "../conflicts.h"

namespace thoughtgraph::merging {
namespace {

using Kind = Finding::Kind;
using Standing = Assessment::Standing;
using prose::highOf;
using prose::lowOf;
using prose::paired;

class Account {
 public:
  Account(const Assessment& assessment, const Sources& sources, Merge& merge)
      : assessment_(assessment),
        draft_(assessment.draft()),
        originals_(draft_.comparison.sources),
        answer_(draft_.comparison.answer),
        index_(originals_.allWords()),
        sources_(sources),
        merge_(merge),
        offset_(merge.text.size()) {}

  void append() {
    merge_.text += draft_.text.text();
    addParagraphs();
    for (size_t i = 0; i < assessment_.findings().size(); ++i) {
      const Finding& finding = assessment_.findings()[i];
      if (finding.kind == Kind::UnsupportedFigure && assessment_.standingOf(i) == Standing::Fault)
        withNewFigure_.emplace(finding.place, 0);
    }
    // For each clause of the sources, the worst standing of a finding on it.
    std::vector<std::optional<Standing>> standings(originals_.size());
    for (size_t i = 0; i < assessment_.findings().size(); ++i) {
      const Finding& finding = assessment_.findings()[i];
      const Standing standing = assessment_.standingOf(i);
      if (standing == Standing::LeftOut) addLeftOut(finding);
      if (standing <= Standing::Doubt) addFinding(finding, standing == Standing::Fault);
      if (finding.clause != kNone)
        standings[finding.clause] = std::min(standings[finding.clause].value_or(standing), standing);
    }
    for (size_t clause = 0; clause < originals_.size(); ++clause) {
      if (standings[clause] && *standings[clause] <= Standing::Doubt) {
        merge_.toRead.push_back(passageOf(clause));
      } else {
        ++(standings[clause] ? merge_.verifiedByJudge : merge_.verifiedByCode);
      }
    }
    for (const Conflict& conflict : conflictsIn(draft_.comparison, index_)) addConflict(conflict);
  }

 private:
  Span inMerge(Span span) const { return {offset_ + span.start, offset_ + span.end}; }
  Passage passageOf(size_t clause, Span span) const { return draft_.excerpts.passageAt(originals_[clause].text, span); }
  Passage passageOf(size_t clause) const { return passageOf(clause, originals_[clause].span); }

  /// Pairs of a clause of the answer and a clause of the sources that it draws on.
  std::vector<uint64_t> origins() const {
    constexpr size_t kLeastLikenessToACopy = 70;
    const Comparison& comparison = draft_.comparison;
    std::vector<uint64_t> pairs;
    for (size_t clause = 0; clause < originals_.size(); ++clause) {
      for (size_t i = originals_[clause].figures.start; i < originals_[clause].figures.end; ++i) {
        if (comparison.keptAs[i] != kNone)
          pairs.push_back(paired(answer_.figures[comparison.keptAs[i]].clause, clause));
      }
      const size_t place = draft_.findings.keptAs[clause];
      if (place == kNone) continue;
      // A clause that was copied draws only on the sources that say much the same.
      const Hash signature = answer_[place].signature;
      const bool isAnothersCopy =
          signature != originals_[clause].signature && comparison.firstInSources.contains(signature);
      if (!isAnothersCopy ||
          (originals_[clause].figures.size() == 0 &&
           prose::likeness(originals_.wordsOf(clause), answer_.wordsOf(place)) >= kLeastLikenessToACopy))
        pairs.push_back(paired(place, clause));
    }
    prose::makeSet(pairs);
    return pairs;
  }

  /// For a clause of the answer that no clause of the sources was traced to.
  size_t likeliestOrigin(size_t place) const {
    const Words words = answer_.wordsOf(place);
    for (const size_t clause : index_.nearest(words)) {
      if (2 * prose::sharedBy(words, originals_.wordsOf(clause)) >= words.size()) return clause;
    }
    return kNone;
  }

  void addParagraphs() {
    const std::vector<uint64_t> pairs = origins();
    auto pair = pairs.begin();
    for (size_t place = 0; place < answer_.size();) {
      Merge::Paragraph paragraph{inMerge(answer_[place].span)};
      std::vector<uint32_t> clauses;
      for (const size_t first = place; place < answer_.size() && (place == first || !answer_[place].startsParagraph);
           ++place) {
        paragraph.span.end = offset_ + answer_[place].span.end;
        const size_t before = clauses.size();
        for (; pair != pairs.end() && highOf(*pair) == place; ++pair)
          clauses.push_back(static_cast<uint32_t>(lowOf(*pair)));
        const size_t origin = clauses.size() > before ? kNone : likeliestOrigin(place);
        if (origin != kNone) clauses.push_back(static_cast<uint32_t>(origin));
      }
      prose::makeSet(clauses);
      for (size_t i = 0; i < clauses.size(); ++i) {
        const Passage passage = passageOf(clauses[i]);
        const bool goesOn = i > 0 && clauses[i - 1] + 1 == clauses[i] && !originals_[clauses[i]].startsParagraph &&
                            passage.span.start >= paragraph.passages.back().span.end;
        if (goesOn) {
          paragraph.passages.back().span.end = passage.span.end;
        } else {
          paragraph.passages.push_back(passage);
        }
      }
      merge_.paragraphs.push_back(std::move(paragraph));
    }
  }

  /// A sentence that was left out is listed once, and not again for each of its figures.
  void addLeftOut(const Finding& finding) {
    const bool isWhole = draft_.findings.keptAs[finding.clause] == kNone || finding.kind == Kind::LostClause;
    if (isWhole && !leftOut_.emplace(finding.clause, 0).second) return;
    merge_.dropped.push_back(
        {isWhole ? passageOf(finding.clause) : passageOf(finding.clause, finding.span), "instruction", "judge"});
  }

  void addFinding(const Finding& finding, bool isFault) {
    merge_.isComplete = merge_.isComplete && !isFault;
    // The figure in it says more than that a sentence is new.
    if (finding.kind == Kind::UnsupportedSentence && withNewFigure_.contains(finding.place)) return;
    const std::string written = assessment_.writtenOf(finding);
    if (finding.kind == Kind::LostText) {
      merge_.remark("lost_text", "The merge lacks most of what the documents say, or all that one of them says.");
    } else if (finding.kind == Kind::Repeated) {
      merge_.remark("repeated", "The merge says this more than once: " + written);
    } else if (finding.kind == Kind::UnsupportedFigure || finding.kind == Kind::UnsupportedSentence) {
      const std::string kind = finding.kind == Kind::UnsupportedFigure ? "figure" : "sentence";
      merge_.unsupported.push_back(inMerge(finding.written));
      merge_.remark("unsupported_" + kind,
                    "The merge has a " + kind + " that " + (isFault ? "is" : "may be") + " in no document: " + written);
    } else if (finding.kind == Kind::ChangedMeaning) {
      const Passage original = passageOf(finding.clause, originals_.spanOf(originals_[finding.clause].sentence));
      merge_.changed.push_back(
          {prose::nameOf(finding.change), inMerge(answer_.spanOf(answer_[finding.place].sentence)), original});
      merge_.remark("changed_meaning", std::string("The merge ") + (isFault ? "changes" : "may change") +
                                           " the meaning (" + std::string(prose::nameOf(finding.change)) +
                                           "): it has " + written + ", where " + placeOf(original, sources_) + " has " +
                                           assessment_.originalOf(finding));
    } else {
      constexpr auto kLosses = std::to_array({"figure", "date", "name", "clause"});
      const char* kind = kLosses.at(static_cast<size_t>(finding.kind));
      merge_.lost.push_back({kind, passageOf(finding.clause, finding.span)});
      merge_.remark(std::string("lost_") + kind, std::string("The merge ") + (isFault ? "lacks" : "may lack") + " a " +
                                                     kind + " of " + placeOf(merge_.lost.back().passage, sources_) +
                                                     ": " + assessment_.originalOf(finding));
    }
  }

  void addConflict(const Conflict& found) {
    Merge::Conflict conflict{found.span ? std::optional(inMerge(*found.span)) : std::nullopt, {}, found.isMarked};
    // Code cuts out only what is a version and nothing else: its part of a marker, or a copy of its sentence.
    bool mayBeSettled = found.versions.size() > 1;
    for (size_t i = 0; i < found.versions.size(); ++i) {
      const size_t clause = found.versions[i];
      const size_t sentence = originals_[clause].sentence;
      Merge::Version& version =
          conflict.versions.emplace_back(Merge::Version{passageOf(clause, originals_.spanOf(sentence))});
      const size_t place = draft_.findings.keptAs[clause];
      if (i < found.wordings.size() && found.wordings[i].size() > 0) {
        version.wording = found.wordings[i].of(draft_.text.text());
        const std::vector<uint32_t> words = stemsOf(*version.wording);
        version.passage = passageOf(clause, sentencesWithin(words, sentence));
        // If the marker's wording says much more than its source passage, cutting it would lose that text unreported.
        const size_t traced = prose::sharedBy(words, stemsOf(sources_.text(version.passage)));
        mayBeSettled = mayBeSettled && (words.size() <= traced + 2 || 4 * traced >= 3 * words.size());
      } else if (!found.isMarked && place != kNone &&
                 answer_.sentences[answer_[place].sentence].wording == originals_.sentences[sentence].wording) {
        version.keptAs = inMerge(answer_.spanOf(answer_[place].sentence));
      } else {
        mayBeSettled = false;
      }
    }
    if (mayBeSettled && sources_.prefer != Sources::Preference::None)
      conflict.preferred = preferredOf(conflict.versions);
    merge_.conflicts.push_back(std::move(conflict));
  }

  /// A sentence of the sources, with those beside it that are mostly in these words too.
  Span sentencesWithin(Words words, size_t sentence) const {
    const size_t excerpt = originals_.sentences[sentence].text;
    const auto isWithin = [&](size_t other) {
      if (other >= originals_.sentences.size() || originals_.sentences[other].text != excerpt) return false;
      const std::vector<uint32_t> own = stemsOf(originals_.spanOf(other).of(originals_.texts[excerpt]));
      return own.size() >= 3 && 4 * prose::sharedBy(own, words) >= 3 * own.size();
    };
    constexpr size_t kMostOnASide = 12;
    size_t first = sentence;
    size_t last = sentence;
    while (sentence - first < kMostOnASide && isWithin(first - 1)) --first;
    while (last - sentence < kMostOnASide && isWithin(last + 1)) ++last;
    return {originals_.spanOf(first).start, originals_.spanOf(last).end};
  }

  /// None if the preferred source has two wordings.
  std::optional<size_t> preferredOf(const std::vector<Merge::Version>& versions) const {
    const auto rankOf = [&](const Merge::Version& version) {
      return sources_.prefer == Sources::Preference::First ? version.passage.source
                                                           : sources_.size() - version.passage.source;
    };
    const auto best = std::ranges::min_element(versions, {}, rankOf);
    const auto isRival = [&](const Merge::Version& other) {
      return rankOf(other) == rankOf(*best) && (other.wording != best->wording || other.keptAs != best->keptAs);
    };
    if (std::ranges::any_of(versions, isRival)) return std::nullopt;
    return static_cast<size_t>(best - versions.begin());
  }

  const Assessment& assessment_;
  const CheckedDraft& draft_;
  const Clauses& originals_;
  const Clauses& answer_;
  Index index_;
  const Sources& sources_;
  Merge& merge_;
  size_t offset_;
  Table leftOut_;
  Table withNewFigure_;  ///< clauses of the answer
};

}  // namespace

void appendDraft(const Assessment& assessment, const Sources& sources, Merge& merge) {
  Account(assessment, sources, merge).append();
}

Conclusion concludeMerge(const Sources& sources, const Value& merged, bool isOfFormat1) {
  Excerpts excerpts(sources);
  excerpts.isOfFormat1 = isOfFormat1;
  Merge merge;
  appendDraft({std::make_shared<const CheckedDraft>(std::move(excerpts), merged), {}, false}, sources, merge);
  return conclusionOf(std::move(merge), sources);
}

}  // namespace thoughtgraph::merging
