#include "comparison.h"

#include <algorithm>
#include <utility>

namespace thoughtgraph::merging {
namespace {

using prose::highOf;
using prose::likeness;
using prose::lowOf;
using prose::makeSet;
using prose::mixed;
using prose::paired;
using prose::sharedBy;
using prose::standsFor;
using prose::substitutedIn;
using prose::wordsOf;

Table firstBySignature(const Clauses& clauses) {
  Table first;
  for (size_t i = 0; i < clauses.size(); ++i) first.try_emplace(clauses[i].signature, i);
  return first;
}

/// A clause of few words, such as "30 days", takes its subject from the one before.
std::vector<uint32_t> contextOf(const Clauses& clauses, size_t clause) {
  const bool leans = clause > 0 && clauses.wordsOf(clause).size() < 2 &&
                     clauses[clause - 1].text == clauses[clause].text && clauses[clause - 1].figures.size() == 0;
  return wordsOf(clauses, {leans ? clause - 1 : clause, clause + 1});
}

class Tracing {
 public:
  explicit Tracing(const Comparison& comparison)
      : comparison_(comparison),
        sources_(comparison.sources),
        answer_(comparison.answer),
        keptAs_(sources_.figures.size(), kNone),
        owners_(answer_.figures.size(), kNone) {}

  std::vector<size_t> trace() {
    traceCopies();
    for (size_t i = 0; i < answer_.figures.size(); ++i) {
      for (const Hash key : {answer_.figures[i].value, answer_.figures[i].other}) {
        if (key != 0) byValue_.push_back(paired(highOf(key), i));
      }
    }
    makeSet(byValue_);
    traceByContext();
    traceLeftovers();
    return std::move(keptAs_);
  }

 private:
  /// Clauses that the answer has word for word.
  void traceCopies() {
    Table copies;
    Table fewestFigures;
    Table uncopied;
    for (size_t i = 0; i < sources_.size(); ++i) ++uncopied[sources_[i].signature];
    for (size_t i = 0; i < answer_.size(); ++i) {
      const Clause& clause = answer_[i];
      const auto original = comparison_.firstInSources.find(clause.signature);
      // A surplus copy of a clause without figures may really be another clause that lost its figure.
      isCopy_.push_back(original != comparison_.firstInSources.end() &&
                        (clause.figures.size() > 0 || uncopied[clause.signature] > 0));
      if (isCopy_.back() && clause.figures.size() == 0) --uncopied[clause.signature];
      if (!isCopy_.back()) {
        size_t& fewest = fewestFigures.emplace(clause.skeleton, kNone).first->second;
        fewest = std::min(fewest, clause.figures.size());
      } else if (clause.figures.size() > 0) {
        ++copies[clause.signature];
        for (size_t k = 0; k < clause.figures.size(); ++k)
          owners_[clause.figures.start + k] = sources_[original->second].figures.start + k;
      }
    }
    Table seen;
    for (size_t i = 0; i < sources_.size(); ++i) {
      const Clause& clause = sources_[i];
      if (!copies.contains(clause.signature)) continue;
      if (isEntry(i) && ++seen[mixed(clause.signature, clause.text)] > copies[clause.signature]) continue;
      // A second copy without the figure is looked at more closely.
      const auto fewest = fewestFigures.find(clause.skeleton);
      if (fewest != fewestFigures.end() && fewest->second < clause.figures.size() && clause.sequence.size() > 0)
        continue;
      const Span copy = answer_[comparison_.firstInAnswer.at(clause.signature)].figures;
      for (size_t k = 0; k < copy.size(); ++k) keptAs_[clause.figures.start + k] = copy.start + k;
    }
  }

  /// "200 g flour" twice in one recipe is two facts, unlike a sentence that is said twice.
  bool isEntry(size_t clause) const { return !sources_[clause].endsSentence && sources_.wordsOf(clause).size() <= 3; }

  bool isOpen(size_t figure) const { return keptAs_[figure] == kNone && !sources_.figures[figure].isLoose; }

  std::span<const uint64_t> withValue(Hash key) const {
    const auto first = std::ranges::lower_bound(byValue_, paired(highOf(key), 0));
    return {first, std::lower_bound(first, byValue_.end(), paired(highOf(key), UINT32_MAX))};
  }

  /// Every figure of the answer that could be this one; of a very common value, those in the clauses most like its own.
  std::vector<uint32_t> candidatesFor(const Figure& wanted, const std::vector<size_t>& nearest) const {
    constexpr size_t kMostOfOneValue = 24;
    std::vector<uint32_t> found;
    const auto consider = [&](size_t written) {
      if (standsFor(answer_.figures[written], wanted)) found.push_back(static_cast<uint32_t>(written));
    };
    for (const Hash key : {wanted.value, wanted.other}) {
      const auto all = withValue(key);
      for (const uint64_t entry : all.first(std::min(all.size(), kMostOfOneValue))) consider(lowOf(entry));
    }
    for (const size_t clause : nearest) {
      for (size_t i = answer_[clause].figures.start; i < answer_[clause].figures.end; ++i) consider(i);
    }
    makeSet(found);
    return found;
  }

  /// The pairs whose clauses are most alike choose first.
  void traceByContext() {
    std::vector<uint64_t> pairs;
    std::vector<uint64_t> order;
    for (size_t clause = 0; clause < sources_.size(); ++clause) {
      std::vector<uint32_t> context;
      std::vector<size_t> nearest;
      for (size_t i = sources_[clause].figures.start; i < sources_[clause].figures.end; ++i) {
        if (!isOpen(i)) continue;
        if (context.empty()) nearest = comparison_.answerIndex.nearest(context = contextOf(sources_, clause));
        for (const uint32_t written : candidatesFor(sources_.figures[i], nearest)) {
          const Figure& figure = answer_.figures[written];
          const size_t score = (2 * likeness(context, contextOf(answer_, figure.clause))) +
                               (figure.unit == sources_.figures[i].unit ? 1 : 0);
          order.push_back(paired(UINT32_MAX - score, pairs.size()));
          pairs.push_back(paired(i, written));
        }
      }
    }
    makeSet(order);
    for (const uint64_t entry : order) {
      const size_t wanted = highOf(pairs[lowOf(entry)]);
      const size_t written = lowOf(pairs[lowOf(entry)]);
      const bool sharesWords = UINT32_MAX - highOf(entry) > 1;
      if (!isOpen(wanted)) continue;
      if (owners_[written] == kNone ? sharesWords : mayShare(wanted, written)) give(wanted, written);
    }
  }

  /// Matches each remaining source figure to an unclaimed figure of the answer with the same value, ignoring context.
  void traceLeftovers() {
    Table passed;
    for (size_t i = 0; i < keptAs_.size(); ++i) {
      const Figure& wanted = sources_.figures[i];
      for (const Hash key : {wanted.value, wanted.other}) {
        if (!isOpen(i)) break;
        const auto all = withValue(key);
        for (size_t& at = passed[mixed(key, wanted.unit)]; at < all.size() && isOpen(i); ++at) {
          const Figure& figure = answer_.figures[lowOf(all[at])];
          if (owners_[lowOf(all[at])] == kNone && !figure.isLoose && standsFor(figure, wanted)) give(i, lowOf(all[at]));
        }
      }
      if (!isOpen(i)) continue;
      // The same figure in another source may have been matched just now, and the two may share that match.
      for (const uint32_t written : candidatesFor(wanted, {})) {
        if (isOpen(i) && owners_[written] != kNone && mayShare(i, written)) give(i, written);
      }
    }
  }

  void give(size_t wanted, size_t written) {
    keptAs_[wanted] = written;
    if (owners_[written] == kNone) owners_[written] = wanted;
  }

  bool mayShare(size_t wanted, size_t written) const {
    const size_t mine = sources_.figures[wanted].clause;
    const size_t theirs = sources_.figures[owners_[written]].clause;
    for (size_t i = sources_[mine].figures.start; i < sources_[mine].figures.end; ++i) {
      if (keptAs_[i] == written) return false;
    }
    const bool isOneSource = sources_[mine].text == sources_[theirs].text;
    const bool isTwin = sources_[mine].signature == sources_[theirs].signature;
    if (isTwin && isEntry(mine) && (isOneSource || comparison_.firstInAnswer.contains(sources_[mine].signature)))
      return false;

    const size_t place = answer_.figures[written].clause;
    const std::vector<uint32_t> context = contextOf(sources_, mine);
    const std::vector<uint32_t> there = contextOf(answer_, place);
    if (!isTwin) {
      const auto agreesWith = [&](Words others) {
        const size_t shared = sharedBy(context, others);
        // A document seldom repeats itself, so two clauses of one source need more words in common to share a figure.
        return shared > 0 &&
               (isOneSource ? 3 * shared >= 2 * context.size() : 2 * shared >= std::min(context.size(), others.size()));
      };
      // A date in a source's first clause, such as its title, has too little context to compare.
      const bool isDateline = sources_.figures[wanted].isDate && context.size() <= 2 && !isCopy_[place] &&
                              (mine == 0 || sources_[mine - 1].text != sources_[mine].text);
      if (!isDateline && !agreesWith(there) && !agreesWith(contextOf(sources_, theirs))) return false;
      // A copy of the other clause does not cover this one if each has words that the other lacks, or if this one has
      // words that are nowhere in the answer.
      const bool eachSaysMore = std::min(context.size(), there.size()) >= sharedBy(context, there) + 2;
      if (isCopy_[place] && (eachSaysMore || comparison_.answerIndex.countAbsent(sources_.wordsOf(mine)) >= 2))
        return false;
      const Words own = substitutedIn(sources_.sequenceOf(mine), sources_.sequenceOf(theirs));
      if (!isDateline && !own.empty() && std::ranges::find_first_of(own, there) == own.end()) return false;
      if (namesSomeoneElse(sources_, mine, there) && namesSomeoneElse(sources_, theirs, context)) return false;
    }
    return !standsWithout(wanted, answer_.wordsOf(place));
  }

  /// Whether the answer has the figure's clause without the figure, and at least as close to the original as `rival`.
  bool standsWithout(size_t wanted, Words rival) const {
    const Figure& figure = sources_.figures[wanted];
    const Words words = sources_.wordsOf(figure.clause);
    for (const size_t clause : comparison_.answerIndex.nearest(words)) {
      if (likeness(words, answer_.wordsOf(clause)) < std::max<size_t>(likeness(words, rival), 50)) break;
      // If this clause and `rival` share no word, they are the two halves of the original, which was only split.
      if (sharedBy(words, rival) > 0 && sharedBy(rival, answer_.wordsOf(clause)) == 0) continue;
      const Span figures = answer_[clause].figures;
      bool hasGap = figures.size() < sources_[figure.clause].figures.size() && !isCopy_[clause];
      for (size_t i = figures.start; i < figures.end; ++i) hasGap = hasGap && !standsFor(answer_.figures[i], figure);
      if (hasGap) return true;
    }
    return false;
  }

  const Comparison& comparison_;
  const Clauses& sources_;
  const Clauses& answer_;
  std::vector<size_t> keptAs_;
  std::vector<bool> isCopy_;       ///< for each clause of the answer
  std::vector<size_t> owners_;     ///< for each figure of the answer, the first that it keeps
  std::vector<uint64_t> byValue_;  ///< value and figure of the answer, ascending
};

}  // namespace

Comparison::Comparison(std::vector<std::string_view> documents, std::string_view merged)
    : markers(markersIn(merged)),
      sources(std::move(documents)),
      answer({merged}, &sources, asidesOf(markers)),
      answerIndex(answer.allWords()),
      firstInSources(firstBySignature(sources)),
      firstInAnswer(firstBySignature(answer)) {
  keptAs = Tracing(*this).trace();
}

bool namesSomeoneElse(const Clauses& clauses, size_t clause, Words others) {
  for (size_t i = clauses[clause].names.start; i < clauses[clause].names.end; ++i) {
    const uint32_t stem = clauses.names[i].stem;
    const bool isName = clauses.names[i].span.size() == 1 || !clauses.commonWords.contains(stem);
    if (isName && !std::ranges::binary_search(others, stem)) return true;
  }
  return false;
}

}  // namespace thoughtgraph::merging
