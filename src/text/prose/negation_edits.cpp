#include <algorithm>

#include "../../core/text.h"
#include "edit_reader.h"

namespace thoughtgraph::prose {
namespace {

/// "Non-" negates the next word and no other.
bool isNon(const Passage& passage, const Term& term) {
  return term.sense == Sense::Denial && lettersOf(passage, {&term, 1}) == "non";
}

bool hasNon(const Passage& passage, Terms terms) {
  return std::ranges::any_of(terms, [&](const Term& term) { return isNon(passage, term); });
}

}  // namespace

EditReader::Verdict EditReader::prefix(const Edit& edit) const {
  constexpr size_t kMostTerms = 8;
  if (edit.gone.size() > kMostTerms || edit.came.size() > kMostTerms) return std::nullopt;
  const auto isNegated = [&](const Passage& passage, Terms terms, const Term& word) {
    return std::ranges::any_of(terms, [&](const Term& term) {
      if (!term.negates()) return false;
      return isNon(passage, term) ? &term + 1 == &word : !revision_.hasMoved(term);
    });
  };
  for (const Term& gone : edit.gone) {
    for (const Term& came : edit.came) {
      if (!gone.isContent() || !came.isContent()) continue;
      // "Non-exclusive, transferable" and "exclusive, non-transferable".
      if (gone.code == came.code && hasNon(before_, edit.gone) && hasNon(after_, edit.came) &&
          negates(around(before_, {&gone, 1}, 1, 0)) != negates(around(after_, {&came, 1}, 1, 0)))
        return Difference{Change::Negation, Certainty::Sure};
      if (revision_.hasMoved(gone) && revision_.hasMoved(came)) continue;
      const std::string was = lettersOf(before_, {&gone, 1});
      const std::string is = lettersOf(after_, {&came, 1});
      const auto makesUp = [&](const Edit& any) {
        return isNegated(before_, any.gone, gone) != isNegated(after_, any.came, came);
      };
      if (differByNegatingPrefix(was, is) && std::ranges::none_of(revision_.edits, makesUp))
        return Difference{Change::Negation, Certainty::Sure};
    }
  }
  return std::nullopt;
}

bool EditReader::staysWithItsVerb(const Term& cue, const Passage& passage, Terms place) const {
  constexpr size_t kLongestSubject = 12;
  const auto leads = [](const Term& term) { return term.startsSentence || term.followsPause; };
  for (const Term& term : around(passage, place, kLongestSubject, kLongestSubject)) {
    if (!term.negates() || !revision_.hasMoved(term)) continue;
    const Terms between(std::min(&term, place.data()), std::max(&term, place.data()));
    const auto duties = std::ranges::count(between, Sense::Duty, &Term::sense);
    if (duties <= 1 &&
        (leads(cue) || leads(term) || (countContent(between) <= 2 && !hasSense(between, Sense::Conjunction))))
      return true;
  }
  return false;
}

EditReader::Verdict EditReader::negation(const Edit& edit) const {
  if (!isSmall(edit)) return std::nullopt;
  bool isTurned = negates(edit.gone) != negates(edit.came);
  bool hasPrefix = false;
  for (const Term& gone : edit.gone) {
    for (const Term& came : edit.came) {
      const std::string was = lettersOf(before_, {&gone, 1});
      const std::string is = lettersOf(after_, {&came, 1});
      hasPrefix |= differByNegatingPrefix(was, is) && gone.isContent() && came.isContent();
    }
  }
  if (isTurned == hasPrefix) return std::nullopt;
  const Certainty sure = mayCancel(edit, true) ? Certainty::Likely : Certainty::Sure;
  if (hasPrefix) return Difference{Change::Negation, mayCancel(edit, false) ? Certainty::Possible : sure};

  const bool went = negates(edit.gone);
  const Terms terms = went ? edit.gone : edit.came;
  const Terms others = went ? edit.came : edit.gone;
  const Term& cue = *std::ranges::find_if(terms, &Term::negates);
  const Passage& without = went ? after_ : before_;
  // "Neither this nor that" is "not this or that".
  const bool isNor = lettersOf(went ? before_ : after_, {&cue, 1}) == "nor" && hasSense(others, Sense::Conjunction);
  if (isNor && negates(around(without, others, without.terms.size(), 0)))
    return Difference{Change::Negation, revision_.edits.size() == 1 ? Certainty::Likely : Certainty::Possible};
  if (revision_.hasMoved(cue)) {
    if (!isNon(went ? before_ : after_, cue) && staysWithItsVerb(cue, without, others)) return std::nullopt;
    return Difference{Change::Negation,
                      revision_.edits.size() == 2 && countContent(terms) == 0 ? Certainty::Sure : Certainty::Possible};
  }
  if (hasSense(others, Sense::Without)) return std::nullopt;
  // "Did not pay" and "paid".
  const std::string negative = lettersOf(went ? before_ : after_, terms);
  if (negative.starts_with("didnot") && terms.size() == 3 && others.size() == 1 &&
      lettersOf(without, others).starts_with(negative.substr(6, 1)))
    return Difference{Change::Negation, Certainty::Likely};
  if (countContent(others) > 0 && edit.lost + edit.added > 0) return Difference{Change::Negation, Certainty::Possible};
  if (countContent(terms) > 0) {
    // "But not limited to" adds little, and another source may add a negation with its own subject.
    const bool isClause =
        terms.front().sense == Sense::Conjunction || terms.front().startsSentence || terms.front().followsPause;
    const bool isAside = isAccounted(terms) || (isClause && !terms.front().negates()) ||
                         contains(lettersOf(went ? before_ : after_, terms), "notlimited");
    return Difference{Change::Negation, isAside ? Certainty::Possible : Certainty::Likely};
  }
  return Difference{Change::Negation, sure};
}

EditReader::Verdict EditReader::condition(const Edit& edit) const {
  const auto find = [&](Terms terms) -> const Term* {
    const auto found =
        std::ranges::find_if(terms, [&](const Term& term) { return term.qualifies() && !revision_.hasMoved(term); });
    return found == terms.end() ? nullptr : &*found;
  };
  const Term* gone = find(edit.gone);
  const Term* came = find(edit.came);
  if (gone == nullptr && came == nullptr) return std::nullopt;
  const Term& cue = gone != nullptr ? *gone : *came;
  const Change change = cue.sense == Sense::Exception ? Change::Exception : Change::Condition;
  const bool isBare = countContent(edit.gone) + countContent(edit.came) == 0;
  if (gone != nullptr && came != nullptr) {
    const bool isTurned =
        (gone->sense == Sense::Condition && gone->side < 2) != (came->sense == Sense::Condition && came->side < 2);
    if (!isTurned || !isBare) return std::nullopt;
    return Difference{change, mayCancel(edit, false) ? Certainty::Possible : Certainty::Sure};
  }
  const Terms longer = gone != nullptr ? edit.gone : edit.came;
  const Terms shorter = gone != nullptr ? edit.came : edit.gone;
  const Passage& passage = gone != nullptr ? before_ : after_;
  const auto reverses = [&](const Term& term) {
    const bool isUntil = cue.sense == Sense::Condition && cue.side == 2;
    return cue.sense == Sense::Exception ? term.sense == Sense::Opposite && term.side == 0
                                         : isUntil && term.sense == Sense::Order && term.side == 1;
  };
  // "Except" to "including", or "until" to "after".
  if (longer.size() <= 2 && shorter.size() <= 2 && std::ranges::any_of(shorter, reverses))
    return Difference{change, Certainty::Sure};
  if (isBare) {
    // "Without" to "with", or "if" to nothing.
    if (cue.sense == Sense::Condition && (cue.side == 1 || !shorter.empty() || revision_.edits.size() > 1))
      return Difference{change, Certainty::Possible};
    const bool isUndone = mayCancel(edit, false) || hasSense(shorter, Sense::Only) || hasSense(shorter, Sense::Order);
    return Difference{cue.sense == Sense::Without ? Change::Negation : change,
                      isUndone ? Certainty::Possible : Certainty::Sure};
  }
  const size_t size = gone != nullptr ? edit.lost : edit.added;
  if (size == 0 || (came != nullptr &&
                    (came->isAccounted ||
                     2 * static_cast<size_t>(std::ranges::count_if(longer, &Term::isAccounted)) >= longer.size())))
    return std::nullopt;
  const bool isFormula = size == 1 && contains(lettersOf(passage, longer), "withoutlimit");
  const bool isReplaced = std::ranges::any_of(
      shorter, [&](const Term& term) { return term.isContent() && !revision_.hasMoved(term) && !term.isAccounted; });
  // In a story, "when" and "where" set no condition.
  const bool isTime = cue.sense == Sense::Condition && cue.side > 0 && !hasSense(before_.terms, Sense::Duty);
  if (isFormula || isReplaced || isTime) return Difference{change, Certainty::Possible};
  return Difference{change, edit.isFused || countContent(shorter) > 0 || (mayCancel(edit, false) && !negates(longer))
                                ? Certainty::Likely
                                : Certainty::Sure};
}

}  // namespace thoughtgraph::prose
