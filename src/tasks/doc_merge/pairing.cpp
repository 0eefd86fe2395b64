#include "pairing.h"

#include <algorithm>
#include <utility>

namespace thoughtgraph::merging {
namespace {

using prose::makeSet;
using prose::mixed;
using prose::Run;
using prose::sharedBy;
using prose::Term;
using prose::Terms;
using prose::weightOf;
using prose::wordsOf;

/// The terms of the answer that start in a span of its text.
Span termsWithin(const Clauses& answer, Span span) {
  const auto indexAt = [&](size_t byte) {
    return static_cast<size_t>(std::ranges::lower_bound(answer.terms, byte, {}, &Term::start) - answer.terms.begin());
  };
  return {indexAt(span.start), indexAt(span.end)};
}

/// How well one version of a marked conflict fits a sentence, by pairs of terms, with the terms around the marker.
int fitOf(const Clauses& answer, Span marker, Span part, Terms sentence) {
  int fit = 0;
  uint32_t last = marker.start > 0 ? answer.terms[marker.start - 1].code : 0;
  for (size_t i = part.start; i <= part.end; ++i) {
    const size_t at = i < part.end ? i : marker.end;
    if (at == answer.terms.size()) break;
    const uint32_t code = answer.terms[at].code;
    int best = -1;
    for (size_t k = 0; k < sentence.size(); ++k) {
      if (sentence[k].code == code) best = std::max(best, k > 0 && sentence[k - 1].code == last ? 3 : 1);
    }
    fit += best;
    last = code;
  }
  return fit;
}

}  // namespace

Pairing::Pairing(const Comparison& comparison)
    : counterparts(comparison.sources.sentences.size()),
      isFusion(comparison.answer.sentences.size()),
      isAccounted(comparison.answer.terms.size()),
      comparison_(comparison),
      sources_(comparison.sources),
      answer_(comparison.answer),
      ownedTerms_(answer_.sentences.size()) {
  Table firstInSources;
  Table firstInAnswer;
  for (size_t i = 0; i < sources_.sentences.size(); ++i) {
    firstInSources.try_emplace(sources_.sentences[i].wording, i);
    ++counts_[mixed(sources_.sentences[i].wording, sources_.sentences[i].text)];
  }
  std::vector<Words> rewritten(answer_.size());
  for (size_t i = 0; i < answer_.sentences.size(); ++i) {
    const prose::Sentence& sentence = answer_.sentences[i];
    firstInAnswer.try_emplace(sentence.wording, i);
    const auto original = firstInSources.find(sentence.wording);
    originalOf.push_back(original == firstInSources.end() ? kNone : original->second);
    for (size_t k = sentence.terms.start; k < sentence.terms.end; ++k) isAccounted[k] = isCopy(i);
    for (size_t k = sentence.clauses.start; k < sentence.clauses.end && !isCopy(i); ++k)
      rewritten[k] = answer_.wordsOf(k);
  }
  ownerOf = originalOf;
  noteNames();

  const Index rewrittenIndex(std::move(rewritten));
  for (size_t i = 0, expected = 0; i < sources_.sentences.size(); ++i) {
    const Hash wording = sources_.sentences[i].wording;
    const auto copy = firstInAnswer.find(wording);
    const bool isExpected = expected < answer_.sentences.size() && answer_.sentences[expected].wording == wording;
    copyOf.push_back(isExpected ? expected : copy == firstInAnswer.end() ? kNone : copy->second);
    if (copyOf[i] != kNone) {
      // A line that recurs, as in an address, may be a copy in one place and part of a sentence in another.
      if (!isExpected && accountWithin(i, expected - 1)) continue;
      expected = (!isExpected && accountWithin(i, expected) ? expected : copyOf[i]) + 1;
      continue;
    }
    findCounterparts(i, expected, rewrittenIndex);
    if (counterparts[i].empty()) continue;
    account(i);
    expected = counterparts[i].front().place + 1;
  }
}

void Pairing::noteNames() {
  for (size_t i = 0; i < sources_.sentences.size(); ++i) {
    for (const Term& term : sources_.termsOf(i)) {
      if (!term.isParty()) continue;
      names_.try_emplace(mixed(term.code, sources_.sentences[i].text), 0);
      names_.try_emplace(mixed(term.code, kAnySource), 0);
    }
  }
  for (const Term& term : answer_.terms) {
    if (term.isParty()) names_.try_emplace(mixed(term.code, kAnswer), 0);
  }
}

bool Pairing::accountWithin(size_t sentence, size_t place) {
  if (place >= answer_.sentences.size() || isCopy(place) ||
      sources_[sources_.sentences[sentence].clauses.end - 1].endsSentence)
    return false;
  const Terms there = answer_.termsOf(place);
  const auto indexOf = [&](const Term& term) { return static_cast<size_t>(&term - answer_.terms.data()); };
  const auto found = std::ranges::search(there, sources_.termsOf(sentence), [&](const Term& a, const Term& b) {
    return a.code == b.code && !isAccounted[indexOf(a)];
  });
  for (const Term& term : found) isAccounted[indexOf(term)] = true;
  return !found.empty();
}

size_t Pairing::countIn(size_t text, Hash wording) const {
  const auto found = counts_.find(mixed(wording, text));
  return found == counts_.end() ? 0 : found->second;
}

bool Pairing::isTakenFrom(size_t sentence, size_t place) const {
  const prose::Sentence& own = sources_.sentences[sentence];
  if (isCopy(place)) return countIn(own.text, answer_.sentences[place].wording) > 0;
  if (ownerOf[place] == kNone || 5 * ownedTerms_[place] < 4 * answer_.sentences[place].terms.size()) return false;
  const Hash owner = sources_.sentences[ownerOf[place]].wording;
  return owner != own.wording && countIn(own.text, owner) > 0;
}

void Pairing::findCounterparts(size_t sentence, size_t expected, const Index& rewritten) {
  constexpr size_t kMostOfAKind = 3;
  const Terms terms = sources_.termsOf(sentence);
  const std::vector<uint32_t> words = wordsOf(sources_, sources_.sentences[sentence].clauses);
  std::vector<Counterpart>& found = counterparts[sentence];
  std::vector<size_t> tried;
  const auto rankOf = [&](const Counterpart& one) {
    return one.weight * (!isCopy(one.place) ? 20 : isTakenFrom(sentence, one.place) ? 12 : 19);
  };
  const auto consider = [&](size_t place) {
    const bool isSettled = !found.empty() && !isCopy(found.front().place) && found.front().weight == weightOf(terms);
    if (isSettled || std::ranges::find(tried, place) != tried.end()) return;
    tried.push_back(place);
    Counterpart one = counterpartAt(sentence, place, placesAround(sentence, place, words));
    if (one.weight == 0) return;
    const auto worse =
        std::ranges::find_if(found, [&](const Counterpart& other) { return rankOf(other) < rankOf(one); });
    found.insert(worse, std::move(one));
  };
  for (const size_t place : {expected, expected - 1}) {
    const bool mayGoOn = place == expected ||
                         !sources_[sources_.sentences[sentence].clauses.start - (sentence > 0 ? 1 : 0)].endsSentence;
    if (place < answer_.sentences.size() && !isCopy(place) && mayGoOn) consider(place);
  }
  for (const Index* index : {&rewritten, &comparison_.answerIndex}) {
    const std::vector<size_t> nearest = index->nearest(words);
    for (size_t i = 0; i < std::min(nearest.size(), kMostOfAKind); ++i) {
      // One that has few of the words cannot beat one that has most.
      const bool isBeaten =
          !found.empty() && !isCopy(found.front().place) && 4 * found.front().weight > 3 * weightOf(terms);
      if (!isBeaten || 2 * sharedBy(words, answer_.wordsOf(nearest[i])) > words.size())
        consider(answer_[nearest[i]].sentence);
    }
  }
  const Span clauses = sources_.sentences[sentence].clauses;
  for (size_t i = sources_[clauses.start].figures.start;
       i < sources_[clauses.start].figures.end && tried.size() < 3 * kMostOfAKind; ++i) {
    if (comparison_.keptAs[i] != kNone) consider(answer_[answer_.figures[comparison_.keptAs[i]].clause].sentence);
  }
  // A truncated sentence shares few words with its original, so look for one that is mostly a single run of it.
  const auto stump = std::ranges::find_if(found, [&](const Counterpart& one) {
    const size_t size = answer_.sentences[one.place].terms.size();
    return !isCopy(one.place) &&
           std::ranges::any_of(one.runs, [&](const Run& run) { return run.size >= 3 && 5 * run.size >= 4 * size; });
  });
  if (stump != found.end() && isCopy(found.front().place) &&
      (isTakenFrom(sentence, found.front().place) || 5 * found.front().weight < 4 * weightOf(terms)))
    std::swap(*stump, found.front());
  found.resize(std::min(found.size(), kMostOfAKind));
}

/// The sentence may have been split, or its lines broken elsewhere.
Span Pairing::placesAround(size_t sentence, size_t place, Words words) const {
  const Terms terms = sources_.termsOf(sentence);
  const auto wordsAt = [&](Span places) {
    return wordsOf(answer_,
                   {answer_.sentences[places.start].clauses.start, answer_.sentences[places.end - 1].clauses.end});
  };
  constexpr size_t kMostParts = 24;
  Span places{place, place + 1};
  size_t shared = sharedBy(words, wordsAt(places));
  size_t size = answer_.sentences[place].terms.size();
  const bool mayGrow = !isCopy(place) || !isTakenFrom(sentence, place);
  for (const bool goesOn : {true, false}) {
    Span wider = places;
    while (mayGrow && wider.size() < kMostParts && size < (3 * terms.size()) + 8) {
      const size_t next = goesOn ? wider.end : wider.start - 1;
      if (next >= answer_.sentences.size()) break;
      const size_t length = answer_.sentences[next].terms.size();
      const bool isScrap = length <= 3;
      const size_t earlier = goesOn ? next - 1 : next;
      const bool isApart = !isScrap || answer_[answer_.sentences[earlier].clauses.end - 1].endsSentence;
      if (isApart && isCopy(next) && isTakenFrom(sentence, next)) break;
      wider = goesOn ? Span{wider.start, next + 1} : Span{next, wider.end};
      const std::vector<uint32_t> own = wordsAt({next, next + 1});
      const size_t gain = sharedBy(words, wordsAt(wider)) - shared;
      const size_t inside = sharedBy(words, own);
      const bool isPart =
          4 * inside >= 3 * own.size() && (gain > 0 || (!isCopy(next) && size + length <= terms.size() + 2));
      const bool isNeeded = size + (length / 2) < terms.size() + (isCopy(next) ? 0 : 2) || gain >= 3 ||
                            (gain > 0 && !isCopy(next) && inside == own.size());
      if (isNeeded && (isPart || (gain >= 2 && (!isCopy(next) || 2 * inside >= own.size())))) {
        places = wider;
        shared += gain;
        size += length;
      } else if (!isScrap || wider.size() > places.size() + 1) {
        break;
      }
    }
  }

  return places;
}

Counterpart Pairing::counterpartAt(size_t sentence, size_t place, Span places) const {
  const Terms terms = sources_.termsOf(sentence);
  Counterpart counterpart{place, {}, {}};
  addTerms(sentence, places, counterpart.terms);
  std::vector<Term> there;
  there.reserve(counterpart.terms.size());
  for (const uint32_t term : counterpart.terms) there.push_back(answer_.terms[term]);
  counterpart.runs = commonRuns(terms, there);
  counterpart.weight = weightOf(counterpart.runs, terms);
  if (places.size() == 1) return counterpart;

  // Neighbours that only have a word here and there are no parts of it.
  const Span own = answer_.sentences[place].terms;
  size_t shared = 0;
  for (const Run& run : counterpart.runs) {
    if (counterpart.terms[run.after] >= own.start && counterpart.terms[run.after + run.size - 1] < own.end) continue;
    if (run.size >= 5) return counterpart;
    shared += run.size;
  }
  return (2 * shared) + own.size() >= there.size() ? counterpart : counterpartAt(sentence, place, {place, place + 1});
}

void Pairing::addTerms(size_t sentence, Span places, std::vector<uint32_t>& terms) const {
  const Span range{answer_.sentences[places.start].terms.start, answer_.sentences[places.end - 1].terms.end};
  const auto clipped = [&](Span span) {
    const Span within = termsWithin(answer_, span);
    return Span{std::clamp(within.start, range.start, range.end), std::clamp(within.end, range.start, range.end)};
  };
  size_t next = range.start;
  const auto addUpTo = [&](size_t end) {
    for (; next < end; ++next) terms.push_back(static_cast<uint32_t>(next));
  };
  const Span bytes{answer_.spanOf(places.start).start, answer_.spanOf(places.end - 1).end};
  const std::vector<Marker>& markers = comparison_.markers;
  auto marker = std::ranges::partition_point(markers, [&](const Marker& one) { return one.span.end <= bytes.start; });
  for (; marker != markers.end() && marker->span.start < bytes.end; ++marker) {
    const Span whole = clipped(marker->span);
    Span best{whole.start, whole.start};
    int bestFit = INT32_MIN;
    auto part = std::ranges::partition_point(marker->parts,
                                             [&](const Marker::Part& one) { return one.wording.end <= bytes.start; });
    for (; part != marker->parts.end() && part->wording.start < bytes.end; ++part) {
      const Span version = clipped(part->wording);
      const int fit = fitOf(answer_, whole, version, sources_.termsOf(sentence));
      if (fit <= bestFit) continue;
      bestFit = fit;
      best = version;
    }
    addUpTo(whole.start);
    next = best.start;
    addUpTo(best.end);
    next = whole.end;
  }
  addUpTo(range.end);
}

void Pairing::account(size_t sentence) {
  const Counterpart& best = counterparts[sentence].front();
  const Terms terms = sources_.termsOf(sentence);
  const Span own = answer_.sentences[best.place].terms;
  const bool isSlight = 4 * best.weight < weightOf(terms);
  size_t owned = 0;
  for (const Run& run : best.runs) {
    for (size_t i = run.after; i < run.after + run.size && (!isSlight || run.size > 2); ++i) {
      isAccounted[best.terms[i]] = true;
      owned += best.terms[i] >= own.start && best.terms[i] < own.end ? 1 : 0;
    }
  }
  if (isCopy(best.place)) return;
  const size_t owner = ownerOf[best.place];
  const bool areBothThere = owner != kNone && 2 * best.weight >= weightOf(terms) &&
                            2 * ownedTerms_[best.place] >= sources_.sentences[owner].terms.size();
  if (areBothThere && sources_.sentences[owner].wording != sources_.sentences[sentence].wording)
    isFusion[best.place] = true;
  if (owned <= ownedTerms_[best.place]) return;
  ownedTerms_[best.place] = owned;
  ownerOf[best.place] = sentence;
}

}  // namespace thoughtgraph::merging
