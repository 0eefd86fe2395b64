#include <algorithm>

#include "../../core/text.h"
#include "../letters.h"
#include "edit_reader.h"

namespace thoughtgraph::prose {
namespace {

bool follows(const Passage& passage, const Term& term, std::string_view word) {
  const std::string_view lead = trim(passage.text.substr(0, term.start).substr(term.start - std::min(term.start, 12U)));
  return lowercase(lead.substr(lead.find_last_of(" \n(") + 1)) == word;
}

/// A buyer and a seller are never two names for one party.
bool areCounterparties(const Term& a, const Term& b) {
  return a.sense == Sense::Party && b.sense == Sense::Party && a.side != b.side && (a.side + 1) / 2 == (b.side + 1) / 2;
}

/// Whether two terms are items of one list, whose order means nothing.
bool areListed(const Term& first, Terms between, const Term& second) {
  const auto mayBeListed = [](const Term& term) { return term.isContent() || term.sense == Sense::Conjunction; };
  if (!std::ranges::all_of(between, mayBeListed) || (between.size() > 2 && !between.front().followsPause)) return false;
  if (between.empty() || between.back().sense != Sense::Conjunction) return second.followsPause;
  // "… of the buyer, and the seller shall" joins two clauses.
  return !between.back().followsPause || first.followsPause || between.size() > 2;
}

/// Whether the words are one name, but for a slip of spelling or an abbreviation.
bool isOneName(std::string_view a, std::string_view b) {
  const std::string one = foldedText(a.size() <= b.size() ? a : b);
  const std::string other = foldedText(a.size() <= b.size() ? b : a);
  if (std::ranges::any_of(other, isDigit)) return one == other;
  const auto start = static_cast<size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
  size_t end = 0;
  while (start + end < std::min(one.size(), other.size()) && one[one.size() - 1 - end] == other[other.size() - 1 - end])
    ++end;
  return (start == one.size() && start >= 3) || (one.size() >= 5 && start + end + 1 >= other.size());
}

}  // namespace

bool EditReader::voiceChanged() const {
  const auto hasBy = [](const Passage& passage, Terms terms) {
    return std::ranges::any_of(terms, [&](const Term& term) {
      return term.size <= 3 && contains(" by von par por ", " " + lowercase(term.span().of(passage.text)) + " ");
    });
  };
  ptrdiff_t balance = 0;
  for (const Edit& edit : revision_.edits)
    balance += (hasBy(before_, edit.gone) ? 1 : 0) - (hasBy(after_, edit.came) ? 1 : 0);
  return balance != 0;
}

bool EditReader::capitalisesNouns() const {
  const auto isGerman = [&](const Term& term) {
    return contains(" und nicht ist sind wird muss darf von mit für ",
                    " " + std::string(term.span().of(before_.text)) + " ");
  };
  return std::ranges::any_of(before_.terms, isGerman);
}

const Term* EditReader::partyIn(const Passage& passage, Terms terms, Terms others) {
  for (const Term& term : terms) {
    const Term& next = around(passage, {&term, 1}, 0, 1).back();
    const bool isEach =
        (term.sense == Sense::Each || term.sense == Sense::Figure) && next.sense == Sense::Party && next.side == 0;
    if ((term.isParty() || isEach) && std::ranges::find(others, term.code, &Term::code) == others.end()) return &term;
  }
  return nullptr;
}

EditReader::Verdict EditReader::swap(const Edit& edit) const {
  const auto isWord = [](const Term& term) { return term.isContent() && term.sense != Sense::Figure; };
  const auto arrives = [&](Terms gone, Terms came) {
    return std::ranges::any_of(gone, [&](const Term& term) {
      return isWord(term) && std::ranges::find(came, term.code, &Term::code) != came.end();
    });
  };
  if (edit.gone.size() > 5 || edit.came.size() > 5) return std::nullopt;
  // "If sent to the buyer, the seller shall …"
  if (edit.gone.size() == 2 && edit.came.size() == 2 && edit.gone[0].code == edit.came[1].code &&
      edit.gone[1].code == edit.came[0].code && std::ranges::all_of(edit.gone, &Term::isParty)) {
    const Term& next = around(before_, edit.gone, 0, 1).back();
    const bool isClause =
        edit.gone[1].followsPause && !next.followsPause && next.sense != Sense::Conjunction && !next.isName;
    return Difference{Change::Party, isClause ? Certainty::Sure : Certainty::Possible};
  }
  for (const Edit& other : revision_.edits) {
    if (&other == &edit || !arrives(edit.gone, other.came) || !arrives(other.gone, edit.came)) continue;
    const bool areParties =
        std::ranges::any_of(edit.gone, &Term::isParty) || std::ranges::any_of(other.gone, &Term::isParty);
    const Edit& first = &edit < &other ? edit : other;
    const Edit& second = &edit < &other ? other : edit;
    const Terms between(first.gone.data() + first.gone.size(), second.gone.data());
    const bool isList = areListed(first.gone.front(), between, second.gone.front());
    const bool figuresMoved =
        std::ranges::any_of(revision_.edits, [](const Edit& any) { return hasSense(any.gone, Sense::Figure); });
    const bool isBare = edit.gone.size() + other.gone.size() == edit.came.size() + other.came.size();
    const bool isSure = areParties && isBare && !isList && !figuresMoved && !voiceChanged();
    const bool isLikely = isBare && !isList && revision_.edits.size() == 2 && between.size() > 1;
    return Difference{Change::Party, isSure ? Certainty::Sure : isLikely ? Certainty::Likely : Certainty::Possible};
  }
  return std::nullopt;
}

EditReader::Verdict EditReader::parties(const Edit& edit) const {
  const auto isOther = [](const Term& term) {
    return term.isContent() && !term.isParty() && !term.isCapitalised && term.sense != Sense::Figure;
  };
  const auto others = std::ranges::count_if(edit.gone, isOther) + std::ranges::count_if(edit.came, isOther);
  if (others > 1 || edit.gone.size() > 6 || edit.came.size() > 6 || edit.gone.empty() || edit.came.empty())
    return std::nullopt;
  const Term* gone = partyIn(before_, edit.gone, edit.came);
  const Term* came = partyIn(after_, edit.came, edit.gone);
  const bool isOnlyEdit = revision_.edits.size() == 1 && others == 0;
  if (gone == nullptr || came == nullptr) {
    // A capital at the start of a sentence may be a name's.
    const Term& was = edit.gone.front();
    const Term& is = edit.came.front();
    const auto mayBeName = [](const Term& term) {
      return term.isParty() || (term.isCapitalised && term.sense == Sense::Plain);
    };
    const bool isBeforeDuty = around(before_, edit.gone, 0, 1).back().sense == Sense::Duty;
    if (!isOnlyEdit || !mayBeName(was) || !mayBeName(is) || was.stem == is.stem) return std::nullopt;
    const bool isCommon = before_.clauses->commonWords.contains(was.stem) || before_.text[was.span().end - 1] == 's';
    if (gone == nullptr && came == nullptr && isCommon) return std::nullopt;
    const bool isLikely = (isBeforeDuty && !is.isAccounted) || (follows(before_, was, "of") && !isCommon);
    return Difference{Change::Name, isLikely ? Certainty::Likely : Certainty::Possible};
  }
  const auto isRole = [](const Passage& passage, const Term& term) {
    return !term.isName || term.sense == Sense::Party || follows(passage, term, "the");
  };
  const bool areRoles = isRole(before_, *gone) || isRole(after_, *came);
  Difference difference{areRoles && !gone->isAddress ? Change::Party : Change::Name,
                        others == 0 ? Certainty::Sure : Certainty::Likely};
  const auto isAll = [](const Term& term) {
    return term.sense == Sense::Each || (term.sense == Sense::Party && term.side == 0);
  };
  if (isAll(*gone) && isAll(*came)) return std::nullopt;
  const bool areSynonyms = gone->sense == Sense::Party && came->sense == Sense::Party && gone->side == came->side;
  const bool isRespelled =
      !gone->isAddress && !areRoles && isOneName(gone->span().of(before_.text), came->span().of(after_.text));
  const bool tookItsPlace = revision_.hasMoved(*gone) || revision_.hasMoved(*came);
  if (areSynonyms || (tookItsPlace && (voiceChanged() || otherChangedWords(edit) > 1 ||
                                       (revision_.hasMoved(*gone) && revision_.hasMoved(*came))))) {
    difference.certainty = Certainty::Possible;
  } else if (came->isAccounted && !areCounterparties(*gone, *came) && !gone->isAddress && !isAll(*gone) &&
             !isAll(*came)) {
    // Two sources may have two names for one party, and the merge settle on one.
    if (!isOnlyEdit || isRespelled || (areRoles && gone->isAccounted))
      return Difference{difference.change, Certainty::Possible};
    if (areRoles) difference.certainty = Certainty::Likely;
  } else if (capitalisesNouns() || isRespelled) {
    difference.certainty = Certainty::Likely;
  }
  return difference;
}

EditReader::Verdict EditReader::company(const Edit& edit) const {
  const Terms terms = edit.gone.empty() ? edit.came : edit.gone;
  const auto joins = [&](const Term& term) {
    return (term.isParty() || term.sense == Sense::Conjunction) && !revision_.hasMoved(term);
  };
  if (edit.gone.empty() == edit.came.empty() || isAccounted(edit.came) || !std::ranges::all_of(terms, joins) ||
      !hasSense(terms, Sense::Conjunction) || countContent(terms) == 0)
    return std::nullopt;
  return Difference{hasSense(terms, Sense::Party) ? Change::Party : Change::Name,
                    revision_.edits.size() == 1 ? Certainty::Sure : Certainty::Possible};
}

EditReader::Verdict EditReader::voice(const Edit& edit) const {
  if (revision_.edits.size() > 2 || wordsMoved() || !voiceChanged() || revision_.lost + revision_.added > 0)
    return std::nullopt;
  const auto has = [&](const Edit& any, std::string_view words) {
    const std::string letters = lettersOf(before_, any.gone) + lettersOf(after_, any.came);
    return contains(words, " " + letters + " ");
  };
  const bool isTurned = has(edit, " by ") && has(revision_.edits.front(), " be is are was were ") &&
                        around(before_, edit.gone, 0, 1).back().isParty();
  return isTurned ? Verdict({Change::Party, Certainty::Sure}) : std::nullopt;
}

}  // namespace thoughtgraph::prose
