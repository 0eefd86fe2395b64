#include "differences.h"

#include <algorithm>
#include <string>

#include "../../core/text.h"
#include "../letters.h"

namespace thoughtgraph::prose {
namespace {

using Verdict = std::optional<Difference>;

Certainty weaker(Certainty a, Certainty b) { return std::max(a, b); }

bool qualifies(const Term& term) { return term.sense >= Sense::Condition && term.sense <= Sense::Without; }

bool isAccounted(Terms terms) { return std::ranges::any_of(terms, &Term::isAccounted); }

std::string lettersOf(const Passage& passage, Terms terms) {
  std::string letters = foldedText(extentOf(terms).of(passage.text));
  std::erase_if(letters, [](char c) { return (c & 0x80) == 0 && !isAlphanumeric(c); });
  return letters;
}

/// "unlawful" and "lawful".
bool isNegativeOf(std::string_view word, std::string_view other) {
  return other.size() >= 4 && word.ends_with(other) &&
         contains(" un non in im ir il dis ", " " + std::string(word.substr(0, word.size() - other.size())) + " ");
}

/// The terms from `back` before some of a passage to `on` after them.
Terms around(const Passage& passage, Terms part, size_t back, size_t on) {
  const auto start = static_cast<size_t>(part.data() - passage.terms.data());
  const size_t end = std::min(passage.terms.size(), start + part.size() + on);
  return passage.terms.first(end).subspan(start - std::min(start, back));
}

bool follows(const Passage& passage, const Term& term, std::string_view word) {
  const std::string_view lead = trim(passage.text.substr(0, term.start).substr(term.start - std::min(term.start, 12U)));
  return lowercase(lead.substr(lead.find_last_of(" \n(") + 1)) == word;
}

/// A buyer and a seller are never two names for one party.
bool faceEachOther(const Term& a, const Term& b) {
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

/// Weighs the edits of one revision.
class Reader {
 public:
  explicit Reader(const Revision& revision) : revision_(revision), before_(revision.before), after_(revision.after) {}

  Verdict read(const Edit& edit) const {
    if (isRespaced(edit)) return std::nullopt;
    for (const auto rule : {&Reader::opposites, &Reader::figures, &Reader::swap, &Reader::parties, &Reader::condition,
                            &Reader::negation, &Reader::limit, &Reader::company, &Reader::voice}) {
      if (Verdict verdict = (this->*rule)(edit)) {
        verdict->certainty = weaker(verdict->certainty, certaintyAt(edit));
        return verdict;
      }
    }
    return std::nullopt;
  }

 private:
  static bool isSmall(const Edit& edit) { return countContent(edit.gone) <= 2 && countContent(edit.came) <= 2; }

  /// "Non-disclosure" and "nondisclosure".
  bool isRespaced(const Edit& edit) const {
    return isSmall(edit) && countContent(edit.gone) > 0 &&
           lettersOf(before_, edit.gone) == lettersOf(after_, edit.came);
  }

  /// How many words of content differ in the rest of the sentence.
  size_t churnBeside(const Edit& edit) const {
    return revision_.lost - edit.lost + revision_.added - std::min(revision_.added, edit.added);
  }

  /// The more else has changed, the likelier it is that something makes up for this edit.
  Certainty certaintyAt(const Edit& edit) const {
    const size_t churn = churnBeside(edit);
    if (!revision_.isNear) return edit.hold >= 4 ? Certainty::Likely : Certainty::Possible;
    if (churn == 0 && (edit.hold >= 2 || revision_.edits.size() <= 2)) return Certainty::Sure;
    if (edit.hold < 2) return churn <= 1 && revision_.edits.size() <= 2 ? Certainty::Likely : Certainty::Possible;
    if (churn <= (edit.hold >= 3 ? 2 : 0) + (before_.terms.size() / 12)) return Certainty::Sure;
    return churn <= 2 || edit.hold >= 3 ? Certainty::Likely : Certainty::Possible;
  }

  /// "Not less" may be "more", and "not without" may be "only with".
  bool mayCancel(const Edit& edit, bool isNegation) const {
    const auto turns = [&](const Term& term) {
      if (revision_.hasMoved(term)) return false;
      if (!isNegation) return term.negates();
      return qualifies(term) || term.sense == Sense::Only || term.sense == Sense::Bound || term.sense >= Sense::Extreme;
    };
    return std::ranges::any_of(revision_.edits, [&](const Edit& other) {
      return (&other != &edit || !isNegation) &&
             (std::ranges::any_of(other.gone, turns) || std::ranges::any_of(other.came, turns));
    });
  }

  Verdict opposites(const Edit& edit) const {
    if (edit.lost > 2 || edit.added > 2 || edit.gone.size() > 6 || edit.came.size() > 6) return std::nullopt;
    for (const Term& gone : edit.gone) {
      for (const Term& came : edit.came) {
        const auto change = oppositionOf(gone, came);
        const auto stays = [&](const Term& term) { return term.sense == gone.sense && term.side == gone.side; };
        if (!change || std::ranges::any_of(edit.came, stays)) continue;
        Difference difference{*change, Certainty::Sure};
        const bool isBare = countContent(edit.gone) + countContent(edit.came) == (gone.isContent() ? 2 : 0);
        if (!isBare || mayCancel(edit, false)) difference.certainty = Certainty::Likely;
        if (negates(edit.gone) != negates(edit.came) && gone.sense == Sense::Duty && isBare)
          return Difference{Change::Negation, mayCancel(edit, true) ? Certainty::Likely : Certainty::Sure};
        // "May not" mostly forbids, as "shall not" does.
        if (gone.sense == Sense::Duty && negates(around(before_, edit.gone, 4, 1)) &&
            negates(around(after_, edit.came, 4, 1)))
          difference.certainty =
              came.isAccounted || revision_.edits.size() > 1 ? Certainty::Possible : Certainty::Likely;
        if (gone.sense == Sense::Conjunction) {
          if (revision_.edits.size() > 1 || !isBare) continue;
          difference.certainty =
              gone.side == 2 || came.side == 2 || came.isAccounted ? Certainty::Possible : Certainty::Likely;
        }
        return difference;
      }
    }
    return std::nullopt;
  }

  Verdict figures(const Edit& edit) const {
    const auto gone = std::ranges::find(edit.gone, Sense::Figure, &Term::sense);
    const auto came = std::ranges::find(edit.came, Sense::Figure, &Term::sense);
    if (gone == edit.gone.end() || came == edit.came.end() || countContent(edit.gone) + countContent(edit.came) > 2)
      return std::nullopt;
    const Figure& was = before_.clauses->figures[gone->stem];
    const Figure& is = after_.clauses->figures[came->stem];
    if (standsFor(is, was) || standsFor(was, is) || was.isLoose != is.isLoose || is.mayBeCitation) return std::nullopt;
    const bool isOneKind = was.isDate == is.isDate && (was.isDate || dimensionOf(was.unit) == dimensionOf(is.unit));
    return Difference{Change::Figure, wordsMoved() || (!isOneKind && revision_.edits.size() > 2) ? Certainty::Possible
                                                                                                 : Certainty::Sure};
  }

  /// Whether phrases changed places, and may have taken their figures along.
  bool wordsMoved() const {
    return std::ranges::any_of(revision_.edits, [&](const Edit& edit) {
      return std::ranges::any_of(edit.gone, [&](const Term& term) {
        return term.isContent() && term.sense != Sense::Figure && revision_.hasMoved(term);
      });
    });
  }

  /// Whether "by" came or went, as it does between the active and the passive.
  bool voiceChanged() const {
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

  /// Two words that took each other's places.
  Verdict swap(const Edit& edit) const {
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

  /// The first name or party among the terms that the other side of the edit lacks. "Either party" is one.
  static const Term* partyIn(const Passage& passage, Terms terms, Terms others) {
    for (const Term& term : terms) {
      const Term& next = around(passage, {&term, 1}, 0, 1).back();
      const bool isEach =
          (term.sense == Sense::Each || term.sense == Sense::Figure) && next.sense == Sense::Party && next.side == 0;
      if ((term.isParty() || isEach) && std::ranges::find(others, term.code, &Term::code) == others.end()) return &term;
    }
    return nullptr;
  }

  Verdict parties(const Edit& edit) const {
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
    if (areSynonyms || (tookItsPlace && (voiceChanged() || churnBeside(edit) > 1 ||
                                         (revision_.hasMoved(*gone) && revision_.hasMoved(*came))))) {
      difference.certainty = Certainty::Possible;
    } else if (came->isAccounted && !faceEachOther(*gone, *came) && !gone->isAddress && !isAll(*gone) &&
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

  bool capitalisesNouns() const {
    const auto isGerman = [&](const Term& term) {
      return contains(" und nicht ist sind wird muss darf von mit für ",
                      " " + std::string(term.span().of(before_.text)) + " ");
    };
    return std::ranges::any_of(before_.terms, isGerman);
  }

  /// A condition or an exception that came or went, or one that turned into the other.
  Verdict condition(const Edit& edit) const {
    const auto find = [&](Terms terms) -> const Term* {
      const auto found =
          std::ranges::find_if(terms, [&](const Term& term) { return qualifies(term) && !revision_.hasMoved(term); });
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

  /// Whether a negation that left `place` is now close by: "no party shall" is "a party shall not".
  bool staysWithItsVerb(const Term& cue, const Passage& passage, Terms place) const {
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

  Verdict negation(const Edit& edit) const {
    if (!isSmall(edit)) return std::nullopt;
    bool isTurned = negates(edit.gone) != negates(edit.came);
    bool hasPrefix = false;
    for (const Term& gone : edit.gone) {
      for (const Term& came : edit.came) {
        const std::string was = lettersOf(before_, {&gone, 1});
        const std::string is = lettersOf(after_, {&came, 1});
        hasPrefix |= (isNegativeOf(was, is) || isNegativeOf(is, was)) && gone.isContent() && came.isContent();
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
      if (staysWithItsVerb(cue, without, others)) return std::nullopt;
      return Difference{Change::Negation, revision_.edits.size() == 2 && countContent(terms) == 0
                                              ? Certainty::Sure
                                              : Certainty::Possible};
    }
    if (hasSense(others, Sense::Without)) return std::nullopt;
    // "Did not pay" and "paid".
    const std::string negative = lettersOf(went ? before_ : after_, terms);
    if (negative.starts_with("didnot") && terms.size() == 3 && others.size() == 1 &&
        lettersOf(without, others).starts_with(negative.substr(6, 1)))
      return Difference{Change::Negation, Certainty::Likely};
    if (countContent(others) > 0 && edit.lost + edit.added > 0)
      return Difference{Change::Negation, Certainty::Possible};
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

  /// A word that limits a figure or an act came or went alone: "at least", "business", "only", "may".
  Verdict limit(const Edit& edit) const {
    const bool isOnlyEdit = revision_.edits.size() == 1;
    // "Shall use reasonable efforts to".
    const auto softens = [&](const Term& term) {
      return term.sense == Sense::Duty && term.side == kAdvised && !term.isAccounted && !revision_.hasMoved(term);
    };
    const Terms alone = edit.gone.empty() ? edit.came : edit.came.empty() ? edit.gone : Terms();
    if (isOnlyEdit && countContent(alone) <= 3 && std::ranges::any_of(alone, softens))
      return Difference{Change::Duty, Certainty::Likely};
    if (countContent(edit.gone) + countContent(edit.came) > 0) return std::nullopt;
    for (const Terms terms : {edit.gone, edit.came}) {
      const bool went = terms.data() == edit.gone.data();
      for (const Term& term : terms) {
        if (revision_.hasMoved(term) || (!went && term.isAccounted)) continue;
        const Terms near = around(went ? before_ : after_, {&term, 1}, 2, 2);
        const bool isAtFigure = hasSense(near, Sense::Figure);
        const Certainty certainty = isOnlyEdit ? Certainty::Sure : Certainty::Possible;
        // A source that lacks the word does not contradict it.
        const bool isVouchedFor = std::ranges::all_of(around(after_, edit.came, 1, 1), &Term::isAccounted);
        const Certainty most = isVouchedFor ? Certainty::Likely : Certainty::Sure;
        if (term.sense == Sense::Bound && isAtFigure) return Difference{Change::Comparison, weaker(certainty, most)};
        if (term.sense == Sense::Days && term.side == 0) return Difference{Change::Period, most};
        if (term.sense == Sense::Interval && isAtFigure) return Difference{Change::Period, weaker(certainty, most)};
        if (term.sense == Sense::Only) return Difference{Change::Condition, weaker(certainty, Certainty::Likely)};
        if (term.sense == Sense::Duty && term.side == kAllowed && !negates(near))
          return Difference{Change::Duty, weaker(certainty, Certainty::Likely)};
        if (term.sense == Sense::Order) return Difference{Change::Period, Certainty::Possible};
      }
    }
    return std::nullopt;
  }

  /// A party joined another, or left it: "the buyer and the seller shall".
  Verdict company(const Edit& edit) const {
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

  /// "Shall pay the buyer" became "shall be paid by the buyer", and nobody changed places.
  Verdict voice(const Edit& edit) const {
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

  const Revision& revision_;
  const Passage& before_;
  const Passage& after_;
};

}  // namespace

std::vector<Difference> differencesIn(const Revision& revision) {
  // So many edits are a new sentence.
  constexpr size_t kMostEdits = 24;
  std::vector<Difference> differences;
  for (size_t i = 0; i < revision.edits.size() && revision.edits.size() <= kMostEdits; ++i) {
    if (const Verdict verdict = Reader(revision).read(revision.edits[i]))
      differences.push_back({verdict->change, verdict->certainty, i});
  }
  return differences;
}

std::optional<Change> contradictionIn(const Revision& revision) {
  if (!revision.isNear) return std::nullopt;
  const std::vector<Difference> differences = differencesIn(revision);
  std::optional<Change> found;
  for (size_t i = 0; i < revision.edits.size(); ++i) {
    const Edit& edit = revision.edits[i];
    const auto difference = std::ranges::find(differences, i, &Difference::edit);
    const bool isFirm = difference != differences.end() && difference->certainty != Certainty::Possible;
    const Terms lead(revision.before.terms.data(), edit.gone.data());
    const bool replaces = edit.lost > 0 && edit.added > 0;
    // Another word where the subject stands makes it a sentence about something else.
    const bool namesSubject = !isFirm || difference->change == Change::Name || difference->change == Change::Party;
    const bool isEach = hasSense(edit.gone, Sense::Each) || hasSense(edit.came, Sense::Each);
    if (replaces && namesSubject && !isEach &&
        (countContent(lead) < (isFirm ? 2 : 3) || revision.before.terms.size() < 12 * (isFirm ? 0 : 1)))
      return std::nullopt;
    if (!isFirm) continue;
    if (difference->change == Change::Figure) {
      const auto figureIn = [](const Passage& passage, Terms terms) {
        return passage.clauses->figures[std::ranges::find(terms, Sense::Figure, &Term::sense)->stem];
      };
      const Figure was = figureIn(revision.before, edit.gone);
      const Figure is = figureIn(revision.after, edit.came);
      if (was.isDate != is.isDate || (!was.isDate && dimensionOf(was.unit) != dimensionOf(is.unit)))
        return std::nullopt;
      // "The first payment" and "the second payment".
      if (was.isLoose && countContent(lead) < 2) return std::nullopt;
    }
    // A name and a figure that both differ are another entry of a list.
    if (found && *found != difference->change && (*found == Change::Name || difference->change == Change::Name))
      return std::nullopt;
    if (!found) found = difference->change;
  }
  return found;
}

std::optional<Change> oppositionOf(const Term& a, const Term& b) {
  if (a.sense == Sense::Bound && b.sense == Sense::Extreme)
    return a.side % 2 == b.side ? std::nullopt : std::optional(Change::Comparison);
  if (a.sense == Sense::Extreme && b.sense == Sense::Bound) return oppositionOf(b, a);
  if (a.sense != b.sense || a.side == b.side || a.sense < Sense::Duty) return std::nullopt;
  switch (a.sense) {
    case Sense::Duty:
      return Change::Duty;
    case Sense::Conjunction:
      return Change::Condition;
    case Sense::Bound:
    case Sense::Extreme:
      return Change::Comparison;
    case Sense::Opposite:
      return a.side / 2 == b.side / 2 ? std::optional(Change::Negation) : std::nullopt;
    // "Within" a time is both "before" its end and "during" it.
    case Sense::Order:
      return a.side != 1 && b.side != 1 && a.side + b.side != 3 ? std::nullopt : std::optional(Change::Period);
    default:
      return Change::Period;
  }
}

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

}  // namespace thoughtgraph::prose
