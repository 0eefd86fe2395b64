#include "conflicts.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../../text/prose/differences.h"

namespace thoughtgraph::merging {
namespace {

using prose::dimensionOf;
using prose::highOf;
using prose::likeness;
using prose::lowOf;
using prose::makeSet;
using prose::mixed;
using prose::paired;
using prose::standsFor;
using prose::substitutedIn;
using prose::Term;

/// Whether a figure of `a` is not in `b`, which has one of its kind that is not in `a`.
bool figuresDiffer(const Clauses& sources, Span a, Span b) {
  const auto isIn = [&](const Figure& figure, Span range) {
    bool found = figure.isLoose;
    for (size_t i = range.start; i < range.end; ++i) {
      found = found || standsFor(sources.figures[i], figure) || standsFor(figure, sources.figures[i]);
    }
    return found;
  };
  for (size_t i = a.start; i < a.end; ++i) {
    const Figure& one = sources.figures[i];
    if (isIn(one, b)) continue;
    for (size_t j = b.start; j < b.end; ++j) {
      const Figure& other = sources.figures[j];
      const bool isOneKind =
          one.isDate == other.isDate && (one.isDate || dimensionOf(one.unit) == dimensionOf(other.unit));
      if (isOneKind && !isIn(other, a)) return true;
    }
  }
  return false;
}

bool disagree(const Clauses& sources, size_t a, size_t b) {
  const Words first = sources.wordsOf(a);
  const Words second = sources.wordsOf(b);
  return likeness(first, second) >= 65 && figuresDiffer(sources, sources[a].figures, sources[b].figures) &&
         substitutedIn(sources.sequenceOf(a), sources.sequenceOf(b)).empty() &&
         !(namesSomeoneElse(sources, a, second) && namesSomeoneElse(sources, b, first));
}

/// Whether two clauses without figures are nearly one sentence, and contradict each other.
bool contradict(const Clauses& sources, size_t a, size_t b) {
  const size_t one = sources[a].sentence;
  const size_t other = sources[b].sentence;
  if (likeness(sources.wordsOf(a), sources.wordsOf(b)) < 65) return false;
  const prose::Revision revision(passageOf(sources, one), passageOf(sources, other),
                                 commonRuns(sources.termsOf(one), sources.termsOf(other)));
  const auto change = contradictionIn(revision);
  // Two sources may well say the same of different people.
  return change && change != prose::Change::Figure && change != prose::Change::Name && change != prose::Change::Party;
}

/// The number of "Doc2" or "document 2", from 0; else kNone.
size_t sourceNamed(std::string_view name) {
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  const std::string word = lowercase(trim(name.substr(0, digits)));
  if ((word != "doc" && word != "document" && word != "source") || name.size() - digits > 6) return kNone;
  size_t number = 0;
  for (const char digit : name.substr(digits)) number = (number * 10) + static_cast<size_t>(digit - '0');
  return number - 1;
}

/// Finds the clauses of the sources that markers speak of.
class MarkerReader {
 public:
  MarkerReader(const Comparison& comparison, const Index& sourceIndex)
      : answer_(comparison.answer), sources_(comparison.sources), sourceIndex_(sourceIndex) {
    for (size_t i = 0; i < comparison.keptAs.size(); ++i) {
      if (comparison.keptAs[i] != kNone)
        byPlace_.push_back(paired(answer_.figures[comparison.keptAs[i]].span.start, sources_.figures[i].clause));
    }
    makeSet(byPlace_);
  }

  Conflict read(const Marker& marker) const {
    Conflict conflict{{}, marker.span, true, {}};
    for (const Marker::Part& part : marker.parts) {
      const size_t version = versionOf(marker, part, conflict);
      if (version == kNone) continue;
      conflict.versions.push_back(static_cast<uint32_t>(version));
      conflict.wordings.push_back(part.wording);
    }
    return conflict;
  }

 private:
  /// The clause that has the most of the wording, and of the sentence or row around the marker.
  size_t versionOf(const Marker& marker, const Marker::Part& part, const Conflict& sofar) const {
    const auto isIn = [](Span span, const Term& term) { return term.start >= span.start && term.start < span.end; };
    std::vector<Term> terms;
    std::vector<uint32_t> words;
    for (const Term& term : answer_.termsOf(answer_.sentenceAt(part.wording.start))) {
      if (isIn(marker.span, term) && !isIn(part.wording, term)) continue;
      terms.push_back(term);
      if (term.sense != prose::Sense::Figure) words.push_back(term.stem);
    }
    makeSet(words);
    std::vector<size_t> candidates = sourceIndex_.nearest(words);
    constexpr size_t kMostCandidates = 32;
    auto kept = std::ranges::lower_bound(byPlace_, paired(part.wording.start, 0));
    for (; kept != byPlace_.end() && highOf(*kept) < part.wording.end && candidates.size() < kMostCandidates; ++kept)
      candidates.push_back(lowOf(*kept));

    const size_t named = sourceNamed(part.name.of(answer_.texts.front()));
    const std::span<const uint32_t> recent =
        std::span(sofar.versions).last(std::min(sofar.versions.size(), kMostCandidates));
    size_t best = kNone;
    ptrdiff_t bestFit = PTRDIFF_MIN;
    for (const size_t clause : candidates) {
      if (std::ranges::find(recent, clause) != recent.end()) continue;
      const prose::Terms own = sources_.termsOf(sources_[clause].sentence);
      ptrdiff_t fit = -static_cast<ptrdiff_t>(own.size());
      for (const Term& term : terms) {
        if (std::ranges::find(own, term.code, &Term::code) == own.end()) continue;
        // It is most often a version's first figure on which the sources differ.
        fit += !isIn(part.wording, term)                                                ? 8
               : term.sense == prose::Sense::Figure && term.start == part.wording.start ? 80
                                                                                        : 12;
      }
      const auto isOfItsSource = [&](size_t version) { return sources_[version].text == sources_[clause].text; };
      fit += (sources_[clause].text == named ? 6 : 0) - (std::ranges::any_of(recent, isOfItsSource) ? 3 : 0);
      if (fit <= bestFit) continue;
      bestFit = fit;
      best = clause;
    }
    return best;
  }

  const Clauses& answer_;
  const Clauses& sources_;
  const Index& sourceIndex_;
  std::vector<uint64_t> byPlace_;  ///< where a figure is kept, and its clause in the sources
};

/// Puts the versions in the order of the sources, each with its wording.
void sortVersions(Conflict& conflict) {
  std::vector<uint64_t> order(conflict.versions.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = paired(conflict.versions[i], i);
  makeSet(order);
  const std::vector<Span> wordings = conflict.wordings;
  for (size_t i = 0; i < order.size(); ++i) {
    conflict.versions[i] = static_cast<uint32_t>(highOf(order[i]));
    if (conflict.isMarked) conflict.wordings[i] = wordings[lowOf(order[i])];
  }
}

/// The first clause of the answer that keeps a figure of one of the versions, with the next if that keeps another.
std::optional<Span> placeOf(const Comparison& comparison, const Conflict& conflict) {
  std::vector<uint32_t> places;
  for (const uint32_t version : conflict.versions) {
    const Span figures = comparison.sources[version].figures;
    for (size_t i = figures.start; i < figures.end; ++i) {
      if (comparison.keptAs[i] != kNone)
        places.push_back(static_cast<uint32_t>(comparison.answer.figures[comparison.keptAs[i]].clause));
    }
  }
  // Without figures, a version is where the answer has its very words.
  for (const uint32_t version : conflict.versions) {
    const Clause& clause = comparison.sources[version];
    if (clause.figures.size() > 0) continue;
    for (const size_t place : comparison.answerIndex.nearest(comparison.sources.wordsOf(version))) {
      const Hash wording = comparison.answer.sentences[comparison.answer[place].sentence].wording;
      if (wording == comparison.sources.sentences[clause.sentence].wording)
        places.push_back(static_cast<uint32_t>(place));
    }
  }
  if (places.empty()) return std::nullopt;
  makeSet(places);
  size_t last = 0;
  while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
  return Span{comparison.answer[places[0]].span.start, comparison.answer[places[last]].span.end};
}

}  // namespace

std::vector<Conflict> conflictsIn(const Comparison& comparison, const Index& sourceIndex) {
  const Clauses& sources = comparison.sources;
  std::vector<Conflict> conflicts;
  std::vector<size_t> conflictOf(sources.size(), kNone);
  Table wordingOf;
  const MarkerReader reader(comparison, sourceIndex);
  for (const Marker& marker : comparison.markers) {
    const Conflict& conflict = conflicts.emplace_back(reader.read(marker));
    for (size_t i = 0; i < conflict.versions.size(); ++i) {
      conflictOf[conflict.versions[i]] = conflicts.size() - 1;
      wordingOf[conflict.versions[i]] = i;
    }
  }

  // Words that one source uses with several figures, as in the rows of a table, do not name one fact.
  Table uses;
  const auto usesOf = [&](size_t clause) -> size_t& {
    return uses[mixed(sources[clause].skeleton, sources[clause].text)];
  };
  Table said;
  const auto keyOf = [&](size_t clause, size_t text) {
    return mixed(sources.sentences[sources[clause].sentence].wording, text);
  };
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i].figures.size() > 0) ++usesOf(i);
    said.try_emplace(keyOf(i, sources[i].text), 0);
  }
  for (size_t i = 0, firstOfSource = 0; i < sources.size(); ++i) {
    if (sources[i].text != sources[firstOfSource].text) firstOfSource = i;
    if (firstOfSource == 0 || (sources[i].figures.size() > 0 && usesOf(i) > 1) || sources.textOf(i).starts_with('#'))
      continue;
    for (const size_t earlier : sourceIndex.nearest(sources.wordsOf(i), firstOfSource)) {
      const bool isTwin = keyOf(i, 0) == keyOf(earlier, 0) && sources[i].signature == sources[earlier].signature;
      if (isTwin && conflictOf[earlier] == kNone) continue;
      // A source that has both sentences shows that they are about different things.
      const bool hasBoth =
          said.contains(keyOf(i, sources[earlier].text)) || said.contains(keyOf(earlier, sources[i].text));
      const bool isFirstPiece = sources.sentences[sources[i].sentence].clauses.start == i;
      if (!isTwin && !(disagree(sources, i, earlier) && usesOf(earlier) <= 1) &&
          !(!hasBoth && isFirstPiece && contradict(sources, i, earlier)))
        continue;
      size_t index = std::min(conflictOf[earlier], conflictOf[i]);
      if (index == kNone) {
        index = conflicts.size();
        conflicts.emplace_back();
      }
      Conflict& conflict = conflicts[index];
      // A marker has a wording only for a version that it quotes.
      if (conflict.isMarked && !isTwin) continue;
      for (const size_t version : {earlier, i}) {
        if (conflictOf[version] != kNone) continue;
        conflictOf[version] = index;
        conflict.versions.push_back(static_cast<uint32_t>(version));
        if (!conflict.isMarked) continue;
        wordingOf[version] = wordingOf[earlier];
        conflict.wordings.push_back(conflict.wordings[wordingOf[earlier]]);
      }
    }
  }
  for (Conflict& conflict : conflicts) {
    sortVersions(conflict);
    if (!conflict.isMarked) conflict.span = placeOf(comparison, conflict);
  }
  return conflicts;
}

}  // namespace thoughtgraph::merging
