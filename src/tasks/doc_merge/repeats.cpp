#include "repeats.h"

#include <algorithm>

namespace thoughtgraph::merging {
namespace {

using Weight = Finding::Weight;

size_t countOf(const Table& table, Hash key) {
  const auto found = table.find(key);
  return found == table.end() ? 0 : found->second;
}

/// Whether it says something by itself. A heading, "200 g flour" or a table's header may belong in several places.
bool isStatement(const Clauses& clauses, size_t sentence) {
  const prose::Sentence& own = clauses.sentences[sentence];
  const size_t last = own.clauses.end - 1;
  const bool isRow = clauses.textOf(last).starts_with('|');
  const bool isHeader = isRow && last + 1 < clauses.size() && clauses.sentences[sentence + 1].terms.size() == 0;
  const size_t content = countContent(clauses.termsOf(sentence));
  if (own.isTitle || isHeader || clauses.textOf(last).ends_with(':')) return false;
  return clauses[last].endsSentence ? own.terms.size() >= 3 : content >= (isRow ? 2 : 5);
}

/// A few words over and over within one clause.
bool repeatsWithinClause(const Clauses& clauses, size_t clause) {
  constexpr size_t kShortest = 24;
  return clauses.sequenceOf(clause).size() >= kShortest &&
         5 * clauses.wordsOf(clause).size() <= clauses.sequenceOf(clause).size();
}

/// Whether two clauses seem to say one thing in other words.
bool seemAlike(const Clauses& clauses, size_t a, size_t b) {
  const Span one = clauses[a].figures;
  const Span other = clauses[b].figures;
  const size_t likeness = prose::likeness(clauses.wordsOf(a), clauses.wordsOf(b));
  for (size_t i = one.start; i < one.end && likeness >= 20; ++i) {
    for (size_t k = other.start; k < other.end; ++k) {
      if (!clauses.figures[i].isLoose && prose::standsFor(clauses.figures[i], clauses.figures[k])) return true;
    }
  }
  return one.size() + other.size() == 0 && likeness >= 75;
}

/// Accounts of one event that are pasted end to end share no sentence, and yet say much twice.
void addIfPasted(const Comparison& comparison, std::vector<Finding>& findings) {
  const Clauses& sources = comparison.sources;
  const Clauses& answer = comparison.answer;
  const auto wordingOf = &prose::Sentence::wording;
  if (sources.size() != answer.size() ||
      !std::ranges::equal(sources.sentences, answer.sentences, {}, wordingOf, wordingOf))
    return;
  size_t twice = 0;
  for (size_t i = 0, firstOfSource = 0; i < sources.size(); ++i) {
    if (sources[i].text != sources[firstOfSource].text) firstOfSource = i;
    const auto isAlike = [&](size_t earlier) { return seemAlike(sources, i, earlier); };
    if (firstOfSource == 0 ||
        std::ranges::none_of(comparison.answerIndex.nearest(sources.wordsOf(i), firstOfSource), isAlike))
      continue;
    if (++twice == 2) return findings.push_back({Finding::Kind::Repeated, Weight::Doubt, kNone, {}, i, answer[i].span});
  }
}

}  // namespace

void addRepeats(const Comparison& comparison, std::vector<Finding>& findings) {
  const Clauses& answer = comparison.answer;
  Table inEach;
  Table mostInOne;
  Table inAll;
  for (const prose::Sentence& sentence : comparison.sources.sentences) {
    size_t& most = mostInOne[sentence.wording];
    most = std::max(most, ++inEach[prose::mixed(sentence.wording, sentence.text)]);
    ++inAll[sentence.wording];
  }
  const auto isMarked = [&](Span span) {
    const auto marker =
        std::ranges::partition_point(comparison.markers, [&](const Marker& one) { return one.span.end <= span.start; });
    return marker != comparison.markers.end() && marker->span.start < span.end;
  };
  Table written;
  for (size_t i = 0; i < answer.sentences.size(); ++i) {
    // The versions of a conflict may share sentences.
    if (!isMarked(answer.spanOf(i))) ++written[answer.sentences[i].wording];
  }

  const size_t first = findings.size();
  Table seen;
  Table firstHeading;
  Hash heading = 0;
  size_t statements = 0;
  bool hasStuttered = false;
  for (size_t i = 0; i < answer.sentences.size(); ++i) {
    const prose::Sentence& sentence = answer.sentences[i];
    const auto add = [&](Weight weight) {
      findings.push_back({Finding::Kind::Repeated, weight, kNone, {}, sentence.clauses.start, answer.spanOf(i)});
    };
    const size_t clause = sentence.clauses.start;
    if (answer.textOf(clause).starts_with("##")) heading = sentence.wording;
    // Under another heading, the same words may be another fact.
    const bool isElsewhere = firstHeading.emplace(sentence.wording, static_cast<size_t>(heading)).first->second !=
                             static_cast<size_t>(heading);
    if (!hasStuttered && repeatsWithinClause(answer, clause) &&
        !comparison.firstInSources.contains(answer[clause].signature)) {
      hasStuttered = true;
      add(Weight::Fault);
      continue;
    }
    const size_t allowed = std::max<size_t>(countOf(mostInOne, sentence.wording), 1);
    if (sentence.terms.size() == 0 || isMarked(answer.spanOf(i)) || ++seen[sentence.wording] != allowed + 1) continue;
    const size_t count = countOf(written, sentence.wording);
    const size_t pasted = std::max<size_t>(countOf(inAll, sentence.wording), 1);
    if (isStatement(answer, i)) {
      statements += isElsewhere ? 0 : 1;
      add(count >= pasted + 2 ? Weight::Fault : Weight::Doubt);
    } else if (count >= pasted + 3 && i >= 2 && countContent(answer.termsOf(i)) > 0 &&
               (answer.sentences[i - 1].wording == sentence.wording ||
                answer.sentences[i - 2].wording == sentence.wording)) {
      add(Weight::Fault);
    }
  }
  for (size_t i = first; i < findings.size() && statements >= 2; ++i) findings[i].weight = Weight::Fault;
  if (findings.size() == first) addIfPasted(comparison, findings);
}

}  // namespace thoughtgraph::merging
