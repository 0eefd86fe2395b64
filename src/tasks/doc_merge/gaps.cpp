#include "gaps.h"

#include <algorithm>

#include "../../core/text.h"
#include "readings.h"

namespace thoughtgraph::merging {
namespace {

using prose::Sense;
using prose::Term;
using prose::Terms;
using Kind = Finding::Kind;
using Weight = Finding::Weight;

/// A rewording is seldom this many times shorter than what it rewords.
constexpr size_t kMostCondensed = 3;

/// How many words of a gap the other side has somewhere else.
size_t countMoved(Terms terms, const Gap& gap, const Gaps& others) {
  return static_cast<size_t>(std::ranges::count_if(terms, [&](const Term& term) {
    return term.isContent() && term.start >= gap.span.start && term.start < gap.span.end &&
           others.families.contains(term.family());
  }));
}

size_t countWords(const Clauses& clauses, size_t sentence) {
  return clauses.sentences[sentence].isTitle ? 0 : countContent(clauses.termsOf(sentence));
}

/// Whether the answer shares hardly a word with its sources, and so may be about anything.
bool isUnrelated(const Comparison& comparison, const Gaps& lost, size_t allWords) {
  constexpr size_t kFewest = 8;
  size_t unrelated = 0;
  for (const Gap& gap : lost.all) {
    const Words words = comparison.sources.wordsOf(comparison.sources.sentences[gap.sentence].clauses.start);
    if (gap.isWhole && gap.weight == Weight::Fault && 4 * comparison.answerIndex.countAbsent(words) > 3 * words.size())
      unrelated += gap.words;
  }
  return unrelated >= kFewest && 4 * unrelated > 3 * allWords;
}

/// Whether the model put much in its own words. Then one sentence may stand for two sources' in the words of neither.
bool isRewritten(const Comparison& comparison, const Pairing& pairing) {
  const Clauses& answer = comparison.answer;
  size_t rewritten = 0;
  for (size_t i = 0; i < answer.sentences.size(); ++i)
    rewritten += pairing.isCopy(i) ? 0 : answer.sentences[i].terms.size();
  return comparison.sources.texts.size() > 1 && 3 * rewritten > answer.terms.size();
}

/// Whether, for some source, every sentence that it alone has is surely lost.
bool lacksSource(const Clauses& sources, const std::vector<bool>& isGone) {
  Table sourceOf;
  for (const prose::Sentence& sentence : sources.sentences) {
    size_t& source = sourceOf.try_emplace(sentence.wording, sentence.text).first->second;
    if (source != sentence.text) source = kNone;
  }
  std::vector<bool> hasLoss(sources.texts.size());
  std::vector<bool> hasRest(sources.texts.size());
  for (size_t i = 0; i < sources.sentences.size(); ++i) {
    if (sourceOf.at(sources.sentences[i].wording) != kNone && countWords(sources, i) > 1)
      (isGone[i] ? hasLoss : hasRest)[sources.sentences[i].text] = true;
  }
  for (size_t i = 0; i < hasLoss.size(); ++i) {
    if (hasLoss[i] && !hasRest[i]) return true;
  }
  return false;
}

/// Whether a sentence is about the merge itself: "This document combines the two leases."
bool speaksOfTheMerge(const Clauses& answer, size_t place) {
  const Terms terms = answer.termsOf(place);
  if (hasSense(terms, Sense::Duty) || negates(terms)) return false;
  const std::string text = lowercase(answer.spanOf(place).of(answer.texts.front()));
  return std::ranges::any_of(split("merge,combine,consolidate,summar,as follows,the following,the sources", ','),
                             [&](std::string_view word) { return contains(text, word); });
}

/// A sentence that little in the sources accounts for may be a second version of one that is kept.
void compareWithOriginal(const Comparison& comparison, const Pairing& pairing, const Index& sourceIndex, size_t place,
                         Finding& finding) {
  const prose::Sentence& own = comparison.answer.sentences[place];
  const std::vector<size_t> nearest = sourceIndex.nearest(wordsOf(comparison.answer, own.clauses));
  if (nearest.empty()) return;
  const size_t sentence = comparison.sources[nearest.front()].sentence;
  Counterpart counterpart{
      place, {}, commonRuns(comparison.sources.termsOf(sentence), comparison.answer.termsOf(place))};
  for (size_t i = own.terms.start; i < own.terms.end; ++i) counterpart.terms.push_back(static_cast<uint32_t>(i));
  const Reading reading(comparison, pairing, sentence, counterpart);
  if (!reading.revision.isNear) return;
  for (const prose::Difference& difference : reading.differences) {
    const Finding change = reading.findingOf(difference);
    if (change.weight == Weight::Doubt || pairing.ownerOf[place] != kNone) continue;
    finding = change;
    return;
  }
  if (reading.revision.added > 0 || !reading.differences.empty()) return;
  finding.kind = Kind::Repeated;
  finding.weight = Weight::Doubt;
}

}  // namespace

void addLosses(const Comparison& comparison, const Pairing& pairing, const Gaps& lost, const Gaps& added,
               std::vector<Finding>& findings) {
  if (lost.all.empty()) return;
  const Clauses& sources = comparison.sources;
  size_t allWords = 0;
  for (size_t i = 0; i < sources.sentences.size(); ++i) allWords += countWords(sources, i);
  size_t lostWords = 0;
  std::vector<size_t> bySource(sources.texts.size());
  for (const Gap& gap : lost.all) {
    if (gap.weight == Weight::Doubt) continue;
    lostWords += gap.words;
    bySource[sources.sentences[gap.sentence].text] += gap.words;
  }
  // One new sentence may stand for one of each source.
  lostWords = std::min(lostWords, 2 * std::ranges::max(bySource));
  const auto hasRoomFor = [&](size_t words) { return added.words >= 2 && kMostCondensed * added.words >= words; };
  const Weight lightest = isUnrelated(comparison, lost, allWords) ? Weight::DoubtfulFault : Weight::Doubt;
  const bool mayStandForTwo = isRewritten(comparison, pairing);

  size_t goneWords = 0;
  std::vector<bool> isGone(sources.sentences.size());
  for (const Gap& gap : lost.all) {
    const size_t moved = countMoved(sources.termsOf(gap.sentence), gap, added);
    if (!gap.isWhole && moved >= gap.words) continue;
    Weight weight = gap.weight;
    if (2 * moved >= gap.words || hasRoomFor(lostWords)) {
      weight = lightest;
    } else if (gap.isWhole) {
      if (weight != Weight::Doubt &&
          (weight == Weight::Fault || !hasSense(sources.termsOf(gap.sentence), Sense::Figure)))
        goneWords += gap.words;
      if (hasRoomFor(gap.words) || mayStandForTwo) weight = std::max(weight, Weight::DoubtfulFault);
      isGone[gap.sentence] = weight == Weight::Fault;
    } else if (hasRoomFor(gap.words)) {
      weight = std::max(weight, Weight::DoubtfulFault);
    }
    findings.push_back({Kind::LostClause, weight, sources.clauseAt(gap.sentence, gap.span.start), gap.span});
  }
  const bool isMostGone = 3 * goneWords > 2 * allWords;
  if (isMostGone || lacksSource(sources, isGone)) findings.push_back({Kind::LostText, Weight::Fault});
}

void addInventions(const Comparison& comparison, const Pairing& pairing, const Gaps& lost, const Gaps& added,
                   std::vector<Finding>& findings) {
  if (added.all.empty()) return;
  const Clauses& answer = comparison.answer;
  const Index sourceIndex(comparison.sources.allWords());
  size_t addedWords = 0;
  for (const Gap& gap : added.all) addedWords += gap.words;
  for (const Gap& gap : added.all) {
    const Terms terms = answer.termsOf(gap.sentence);
    const size_t moved = countMoved(terms, gap, lost);
    if (3 * moved >= 2 * gap.words) continue;
    Weight weight = gap.weight;
    const bool mayReword = kMostCondensed * lost.words >= 2 * addedWords || 2 * moved >= gap.words;
    if (gap.isWhole ? mayReword || speaksOfTheMerge(answer, gap.sentence) : mayReword && moved > 0)
      weight = Weight::Doubt;
    // One with a figure may give a sum. A figure that is made up has a finding of its own.
    if (mayReword || lost.words >= gap.words || hasSense(terms, Sense::Figure))
      weight = std::max(weight, Weight::DoubtfulFault);
    Finding finding{
        Kind::UnsupportedSentence, weight, kNone, {}, answer.clauseAt(gap.sentence, gap.span.start), gap.span};
    if (gap.isWhole) compareWithOriginal(comparison, pairing, sourceIndex, gap.sentence, finding);
    findings.push_back(finding);
  }
}

}  // namespace thoughtgraph::merging
