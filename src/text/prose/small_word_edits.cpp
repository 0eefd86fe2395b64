#include <algorithm>
#include <array>

#include "../../core/text.h"
#include "edit_reader.h"

namespace thoughtgraph::prose {
namespace {

/// Small words of one kind. Bars part the groups, and two words say the same if a group has both.
struct Contrast {
  std::string_view groups;
  Change change;
  Certainty certainty;
};

constexpr auto kContrasts = std::to_array<Contrast>({
    {" to into onto | from | by ", Change::Party, Certainty::Likely},
    {" my | our | your | his its their | her its their ", Change::Party, Certainty::Likely},
    {" he him they them | she her they them ", Change::Party, Certainty::Likely},
    {" on in up | off out ", Change::Negation, Certainty::Likely},
    {" is are am has have do does | was were had did ", Change::Period, Certainty::Possible},
});

/// A bit for each group that has one of the terms.
unsigned groupsOf(const Contrast& contrast, const Passage& passage, Terms terms) {
  unsigned found = 0;
  for (const Term& term : terms) {
    if (term.sense != Sense::Small) continue;
    const std::string word = " " + lettersOf(passage, {&term, 1}) + " ";
    unsigned bit = 1;
    for (const std::string_view group : split(contrast.groups, '|')) {
      if (contains(group, word)) found |= bit;
      bit *= 2;
    }
  }
  return found;
}

}  // namespace

EditReader::Verdict EditReader::quantifier(const Edit& edit) const {
  if (!isSmall(edit)) return std::nullopt;
  const bool isBare = countContent(edit.gone) + countContent(edit.came) == 0;
  for (const bool went : {true, false}) {
    const Passage& passage = went ? before_ : after_;
    const Terms others = went ? edit.came : edit.gone;
    for (const Term& term : went ? edit.gone : edit.came) {
      // "Some 80 people" are about 80.
      if (term.sense != Sense::Each || hasSense(around(passage, {&term, 1}, 0, 1), Sense::Figure)) continue;
      const auto other = std::ranges::find(others, Sense::Each, &Term::sense);
      const bool isSwap = other != others.end() && other->side != term.side;
      if (isSwap && (term.side == kSome || other->side == kSome))
        return Difference{Change::Condition, isBare ? Certainty::Sure : Certainty::Likely};
      if (!isBare || revision_.hasMoved(term)) continue;
      if (term.side == kSome && !term.isAccounted)
        return Difference{Change::Condition, revision_.edits.size() == 1 ? Certainty::Likely : Certainty::Possible,
                          true};
      if (isSwap || contains(" this that these those ", " " + lettersOf(went ? after_ : before_, others) + " "))
        return Difference{Change::Condition, Certainty::Possible, true};
    }
  }
  return std::nullopt;
}

EditReader::Verdict EditReader::smallWords(const Edit& edit) const {
  if (countContent(edit.gone) + countContent(edit.came) > 0) return std::nullopt;
  const auto isTicked = [](const Term& term) { return term.sense == Sense::Tick && term.side == 1; };
  if (std::ranges::any_of(edit.gone, isTicked) != std::ranges::any_of(edit.came, isTicked))
    return Difference{Change::Negation, Certainty::Possible, true};
  // Phrases that change places take their small words along.
  if (edit.hold < 3 && wordsMoved()) return std::nullopt;
  for (const Contrast& contrast : kContrasts) {
    const unsigned was = groupsOf(contrast, before_, edit.gone);
    const unsigned is = groupsOf(contrast, after_, edit.came);
    if (was == 0 || is == 0 || (was & is) != 0) continue;
    Difference difference{contrast.change, contrast.certainty, contrast.certainty == Certainty::Possible};
    if (contrast.change != Change::Party) return difference;
    // "Letters to Acme" and "letters from Acme" are two subjects.
    difference.mayBothHold = countContent(Terms(before_.terms.data(), edit.gone.data())) < 2 &&
                             !hasSense(Terms(before_.terms.data(), edit.gone.data()), Sense::Duty);
    // "Rose by 5%", "from 1 March".
    const Term& next = around(before_, edit.gone, 0, 1).back();
    if (next.sense == Sense::Figure) {
      difference.change = before_.clauses->figures[next.stem].isDate ? Change::Period : Change::Comparison;
    }
    return difference;
  }
  return std::nullopt;
}

}  // namespace thoughtgraph::prose
