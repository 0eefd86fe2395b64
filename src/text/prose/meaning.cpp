#include "meaning.h"

#include <algorithm>
#include <array>

#include "../../core/text.h"
#include "differences.h"
#include "edit_reader.h"
#include "likeness.h"

namespace thoughtgraph::prose {
namespace {

bool has(Terms terms, const Term& term) {
  return std::ranges::any_of(terms, [&](const Term& other) { return other.family() == term.family(); });
}

/// The sentence of `others` that has the most of these terms; of equals, the one nearest in length.
size_t mostAlike(Terms terms, const Clauses& others) {
  std::vector<uint32_t> wanted;
  for (const Term& term : terms) wanted.push_back(term.family());
  makeSet(wanted);
  uint64_t best = 0;
  size_t found = kNone;
  for (size_t i = 0; i < others.sentences.size(); ++i) {
    std::vector<uint32_t> shared;
    size_t inPlace = 0;
    const Terms there = others.termsOf(i);
    for (size_t k = 0; k < there.size(); ++k) {
      if (there[k].isContent() && std::ranges::binary_search(wanted, there[k].family()))
        shared.push_back(there[k].family());
      inPlace += k < terms.size() && terms[k].code == there[k].code ? 3 : 0;
    }
    makeSet(shared);
    const uint64_t score = paired(shared.size(), UINT16_MAX + inPlace - there.size());
    if (!there.empty() && score > best) {
      best = score;
      found = i;
    }
  }
  return found;
}

Revision revisionOf(Passage before, Passage after) { return {before, after, commonRuns(before.terms, after.terms)}; }

/// Counts the negations in `terms` whose phrase is, or may be, about the same subject as `others`.
size_t negationsOfTheMatter(Terms terms, Terms others) {
  const auto isShared = [&](const Term& term) { return term.isContent() && !term.isParty() && has(others, term); };
  const auto isMissing = [&](const Term& term) { return term.isContent() && !has(terms, term); };
  // If much of `others` is reworded, no phrase can be ruled out, and every negation counts.
  const bool isAllFound = 4 * static_cast<size_t>(std::ranges::count_if(others, isMissing)) <= countContent(others) &&
                          std::ranges::any_of(terms, isShared);
  const auto parts = [&](size_t at) { return terms[at].followsPause || terms[at].startsSentence; };
  size_t count = 0;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (!terms[i].negates()) continue;
    Span phrase{i, i + 1};
    while (phrase.start > 0 && !parts(phrase.start)) --phrase.start;
    while (phrase.end < terms.size() && !parts(phrase.end)) ++phrase.end;
    // In "shall not, for a year, compete" it reaches beyond its phrase.
    const bool isElsewhere = isAllFound && phrase.end > i + 1 &&
                             std::ranges::none_of(terms.subspan(phrase.start, phrase.size()), isShared) &&
                             (std::ranges::any_of(terms.first(phrase.start), isShared) || phrase.end == terms.size());
    count += isElsewhere ? 0 : 1;
  }
  return count;
}

/// Whether either has a negation that the other lacks. "Without" may stand for one.
bool negationsDiffer(Terms kept, Terms dropped) {
  const auto count = [](Terms terms, Sense sense) {
    return static_cast<size_t>(std::ranges::count(terms, sense, &Term::sense));
  };
  const auto negations = [](Terms terms) { return static_cast<size_t>(std::ranges::count_if(terms, &Term::negates)); };
  const size_t spare =
      count(kept, Sense::Without) - std::min(count(kept, Sense::Without), count(dropped, Sense::Without));
  if (negations(kept) == negations(dropped) && negationsOfTheMatter(dropped, kept) < negations(dropped)) return false;
  const size_t there = negationsOfTheMatter(kept, dropped);
  return there > negations(dropped) + (hasSense(kept, Sense::Without) ? 0 : count(dropped, Sense::Without)) ||
         there + spare < negations(dropped);
}

/// Whether what held for each party now holds for one, or one party has taken the place of another.
bool isPartyReplaced(Terms kept, Terms dropped) {
  const auto countAll = [](Terms terms) {
    size_t count = 0;
    for (size_t i = 1; i < terms.size(); ++i)
      count += terms[i - 1].sense == Sense::Each && terms[i].sense == Sense::Party && terms[i].side == 0 ? 1 : 0;
    return count;
  };
  const auto countParties = [](Terms terms) {
    return std::ranges::count_if(terms, [](const Term& term) { return term.sense == Sense::Party && term.side == 0; });
  };
  if (countAll(kept) < countAll(dropped) &&
      (countParties(kept) < countParties(dropped) ||
       std::ranges::count_if(kept, &Term::isParty) > std::ranges::count_if(dropped, &Term::isParty)))
    return true;
  const auto gain = [&](const Term& term) {
    const auto isSame = [&](const Term& other) {
      return other.code == term.code ||
             (term.sense == Sense::Party && other.sense == Sense::Party && other.side == term.side);
    };
    return std::ranges::count_if(kept, isSame) - std::ranges::count_if(dropped, isSame);
  };
  // A name that only the kept passage has may just say more.
  return std::ranges::any_of(dropped,
                             [&](const Term& term) { return term.isParty() && gain(term) < 0 && has(kept, term); }) &&
         std::ranges::any_of(kept, [&](const Term& term) {
           return term.isParty() && gain(term) > 0 && (term.sense == Sense::Party || has(dropped, term));
         });
}

/// Whether two parties stand the other way round, with no passive to explain it.
bool arePartiesSwapped(const Passage& a, const Passage& b) {
  const auto actorIn = [](const Passage& passage, Terms others) -> const Term* {
    const Term* first = nullptr;
    bool isAgent = false;
    bool hasSecond = false;
    for (const Term& term : passage.terms) {
      const auto same = std::ranges::find(others, term.code, &Term::code);
      const bool isShared = (term.isParty() || (same != others.end() && same->isParty())) && same != others.end() &&
                            !(term.sense == Sense::Party && term.side == 0);
      if (isShared && first != nullptr && first->code != term.code && isAgent) return &term;
      hasSecond |= isShared && first != nullptr && first->code != term.code && !(&term)[-1].isName &&
                   (&term)[-1].sense != Sense::Conjunction;
      if (isShared && first == nullptr) first = &term;
      isAgent = !hasSecond && term.span().of(passage.text) == "by";
    }
    return hasSecond ? first : nullptr;
  };
  const Term* one = actorIn(a, b.terms);
  const Term* other = actorIn(b, a.terms);
  if (one == nullptr || other == nullptr || one->code == other->code) return false;
  // Those who act together may be named in any order.
  return !has(namesAround(a, {one, 1}), *other) || !has(namesAround(b, {other, 1}), *one);
}

/// Whether the first word may be a name, for which the other sentence has a name of its own.
bool startsWithOtherName(const Passage& sentence, Terms others, const Clauses& kept) {
  const Term& first = sentence.terms[sentence.terms.size() > 1 && sentence.terms.front().sense == Sense::Tick ? 1 : 0];
  const std::string_view word = first.span().of(sentence.text);
  if (!first.isCapitalised || first.sense != Sense::Plain || word.ends_with('s') || word.ends_with("ing") ||
      has(kept.terms, first))
    return false;
  const bool followsArticle = first.start >= 2 && isLower(sentence.text[first.start - 2]);
  return !followsArticle && std::ranges::any_of(others, [&](const Term& term) {
    return term.isName && term.sense == Sense::Plain && !has(sentence.terms, term);
  });
}

/// What a sentence says with a small word that a rewording of it would need too.
std::optional<Change> cueLacking(Terms kept, Terms dropped) {
  const auto gain = [&](const Term& term) {
    return std::ranges::count(kept, term.code, &Term::code) - std::ranges::count(dropped, term.code, &Term::code);
  };
  const bool isQualified = std::ranges::any_of(kept, &Term::qualifies) || hasSense(kept, Sense::Only);
  for (const Term& term : dropped) {
    if (term.sense < Sense::Condition || term.sense == Sense::Conjunction || gain(term) >= 0) continue;
    const bool bothForbid =
        term.sense == Sense::Duty && &term != &dropped.back() && (&term)[1].negates() && negates(kept);
    for (const Term& other : kept) {
      if (const auto change = oppositionOf(term, other); change && !bothForbid && gain(other) > 0) return change;
    }
    if (term.sense == Sense::Exception && !isQualified) return Change::Exception;
    if (term.sense == Sense::Condition && term.side == 0 && !isQualified) return Change::Condition;
    if (term.sense == Sense::Without && !isQualified && !negates(kept)) return Change::Negation;
    if (term.sense == Sense::Days && term.side == 0) return Change::Period;
  }
  return std::nullopt;
}

std::optional<Change> nameLacking(const Clauses& kept, const Clauses& dropped) {
  for (const Term& term : dropped.terms) {
    if (!term.isParty() || (term.sense == Sense::Party && term.side == 0)) continue;
    const bool isThere = std::ranges::any_of(kept.terms, [&](const Term& other) {
      return other.code == term.code || (term.sense != Sense::Party && other.stem == term.stem && !other.isName) ||
             (term.sense == Sense::Party && other.sense == Sense::Party && term.side == other.side);
    });
    if (!isThere) return term.sense == Sense::Party ? Change::Party : Change::Name;
  }
  return std::nullopt;
}

/// Whether each figure has one of its own in `kept`; a figure that a sentence repeats needs as many.
bool hasFigures(const Clauses& kept, const Clauses& dropped) {
  return std::ranges::all_of(dropped.figures, [&](const Figure& wanted) {
    const auto stands = [&](const Figure& figure) { return standsFor(figure, wanted); };
    const auto isBeside = [&](const Figure& figure) {
      return figure.clause == wanted.clause && !figure.isLoose && stands(figure);
    };
    return wanted.isLoose || std::ranges::count_if(kept.figures, stands) >=
                                 std::max<ptrdiff_t>(1, std::ranges::count_if(dropped.figures, isBeside));
  });
}

}  // namespace

std::string_view nameOf(Change change) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"negation", "duty", "party", "period", "comparison", "condition", "exception", "figure", "name"});
  return kNames[static_cast<size_t>(change)];
}

std::optional<Change> whatIsLacking(std::string_view kept, std::string_view dropped) {
  const Clauses gone({dropped});
  const Clauses stays({kept}, &gone);
  if (!hasFigures(stays, gone)) return Change::Figure;
  for (size_t i = 0; i < gone.sentences.size(); ++i) {
    const Passage sentence = passageOf(gone, i);
    const auto isCopy = [&](const Sentence& other) { return other.wording == gone.sentences[i].wording; };
    if (sentence.terms.empty() || std::ranges::any_of(stays.sentences, isCopy)) continue;
    const size_t alike = mostAlike(sentence.terms, stays);
    Passage there = alike == kNone ? Passage{&stays, kept, {}} : passageOf(stays, alike);
    const Revision revision = revisionOf(sentence, there);
    for (const Difference& difference : differencesIn(revision)) {
      const bool mayBeName = difference.change == Change::Name && !gone.sentences[i].isTitle;
      const bool isAllThatDiffers = difference.mayBothHold && revision.isNear && revision.lost + revision.added == 0;
      if (difference.certainty != Certainty::Possible || mayBeName || isAllThatDiffers) return difference.change;
    }
    // With no word in common, any sentence may be the one that rewords it.
    const bool isUnrelated = std::ranges::none_of(
        sentence.terms, [&](const Term& term) { return term.isContent() && has(there.terms, term); });
    if (isUnrelated) there.terms = stays.terms;
    const auto touchesNegation = [](const Edit& edit) { return negates(edit.gone) || negates(edit.came); };
    const bool mayBeNegated = !revision.isNear || std::ranges::any_of(revision.edits, touchesNegation);
    if (mayBeNegated && negationsDiffer(there.terms, sentence.terms)) return Change::Negation;
    if (startsWithOtherName(sentence, there.terms, stays)) return Change::Name;
    if (arePartiesSwapped(sentence, there) || isPartyReplaced(there.terms, sentence.terms)) return Change::Party;
    if (const auto change = cueLacking(there.terms, sentence.terms)) return change;
  }
  return nameLacking(stays, gone);
}

std::optional<Change> contradictionBetween(std::string_view a, std::string_view b) {
  const Clauses one({a});
  const Clauses other({b}, &one);
  for (size_t i = 0; i < one.sentences.size(); ++i) {
    const auto isCopy = [&](const Sentence& sentence) { return sentence.wording == one.sentences[i].wording; };
    if (std::ranges::any_of(other.sentences, isCopy)) continue;
    const size_t alike = mostAlike(one.termsOf(i), other);
    if (alike == kNone) continue;
    const auto isShared = [&](const Sentence& sentence) { return sentence.wording == other.sentences[alike].wording; };
    if (std::ranges::any_of(one.sentences, isShared)) continue;
    if (const auto change = contradictionIn(revisionOf(passageOf(one, i), passageOf(other, alike)))) return change;
  }
  return std::nullopt;
}

}  // namespace thoughtgraph::prose
