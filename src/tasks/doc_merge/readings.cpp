#include "readings.h"

#include <algorithm>

namespace thoughtgraph::merging {
namespace {

using prose::Certainty;
using prose::Sense;
using prose::Term;
using prose::Terms;

/// A word that is a name elsewhere is one at the start of a sentence too.
void findName(Term& term, const Pairing& pairing, bool isTitle) {
  if (term.isCapitalised && term.sense == Sense::Plain && !isTitle)
    term.isName |= pairing.isNameIn(Pairing::kAnySource, term);
}

/// A name counts as accounted for if the answer never uses it, and so may have another for the same party.
std::vector<Term> sourceTerms(const Clauses& sources, const Pairing& pairing, size_t sentence) {
  const Terms own = sources.termsOf(sentence);
  std::vector<Term> terms(own.begin(), own.end());
  for (Term& term : terms) {
    findName(term, pairing, sources.sentences[sentence].isTitle);
    term.isAccounted = term.isParty() && !pairing.isNameIn(Pairing::kAnswer, term);
  }
  return terms;
}

/// A term is accounted for if another sentence has it there, or it is a name that only other sources use.
std::vector<Term> answerTerms(const Comparison& comparison, const Pairing& pairing, size_t sentence,
                              const Counterpart& counterpart) {
  const prose::Sentence& own = comparison.sources.sentences[sentence];
  std::vector<Term> terms;
  terms.reserve(counterpart.terms.size());
  for (const uint32_t index : counterpart.terms) {
    Term& term = terms.emplace_back(comparison.answer.terms[index]);
    findName(term, pairing, own.isTitle);
    term.isAccounted = pairing.isAccounted[index] || (term.isParty() && pairing.isNameIn(Pairing::kAnySource, term) &&
                                                      !pairing.isNameIn(own.text, term));
  }
  for (const prose::Run& run : counterpart.runs) {
    for (size_t i = run.after; i < run.after + run.size; ++i) terms[i].isAccounted = pairing.isCopy(counterpart.place);
  }
  return terms;
}

/// A scrap such as "and" or "London" may turn up in any long sentence, and says nothing about it.
bool isScrap(Terms before, Terms after) { return countContent(before) <= 1 && after.size() > (2 * before.size()) + 8; }

/// Where an edit is. If it has no terms on this side, that is between two.
Span placeOf(Terms all, Terms part) {
  const auto at = static_cast<size_t>(part.data() - all.data());
  return extentOf(part.empty() ? all.first(std::min(at + 1, all.size())).subspan(at - std::min<size_t>(at, 1)) : part);
}

}  // namespace

Reading::Reading(const Comparison& comparison, const Pairing& pairing, size_t which, const Counterpart& there)
    : sentence(which),
      counterpart(there),
      isCopy(pairing.isCopy(there.place)),
      before(sourceTerms(comparison.sources, pairing, which)),
      after(answerTerms(comparison, pairing, which, there)),
      revision({&comparison.sources, comparison.sources.texts[comparison.sources.sentences[which].text], before},
               {&comparison.answer, comparison.answer.texts.front(), after}, there.runs),
      differences(isScrap(before, after) ? std::vector<prose::Difference>() : differencesIn(revision)) {}

bool Reading::isFaulty() const {
  return std::ranges::any_of(differences,
                             [](const prose::Difference& one) { return one.certainty != Certainty::Possible; });
}

Finding Reading::findingOf(const prose::Difference& difference) const {
  using Weight = Finding::Weight;
  const prose::Edit& edit = revision.edits[difference.edit];
  const Span was = placeOf(before, edit.gone);
  const Span is = placeOf(after, edit.came);
  const Clauses& answer = *revision.after.clauses;
  const Weight weight = difference.certainty == Certainty::Sure     ? Weight::Fault
                        : difference.certainty == Certainty::Likely ? Weight::DoubtfulFault
                                                                    : Weight::Doubt;
  return {Finding::Kind::ChangedMeaning,
          weight,
          revision.before.clauses->clauseAt(sentence, was.start),
          was,
          answer.clauseAt(answer.sentenceAt(is.start), is.start),
          is,
          difference.change};
}

}  // namespace thoughtgraph::merging
