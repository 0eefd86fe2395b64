#include "edit_reader.h"

#include <algorithm>

#include "../../core/text.h"
#include "../letters.h"

namespace thoughtgraph::prose {

bool isAccounted(Terms terms) { return std::ranges::any_of(terms, &Term::isAccounted); }

std::string lettersOf(const Passage& passage, Terms terms) {
  std::string letters = foldedText(extentOf(terms).of(passage.text));
  std::erase_if(letters, [](char c) { return (c & 0x80) == 0 && !isAlphanumeric(c); });
  return letters;
}

Terms around(const Passage& passage, Terms part, size_t back, size_t on) {
  const auto start = static_cast<size_t>(part.data() - passage.terms.data());
  const size_t end = std::min(passage.terms.size(), start + part.size() + on);
  return passage.terms.first(end).subspan(start - std::min(start, back));
}

EditReader::Verdict EditReader::read(const Edit& edit) const {
  if (isRespaced(edit) || isReordered(edit)) return std::nullopt;
  if (Verdict verdict = prefix(edit)) {
    // The shared stem anchors the edit, so in near wordings it is at least Likely, whatever else changed.
    verdict->certainty = std::min(certaintyAt(edit), revision_.isNear ? Certainty::Likely : Certainty::Possible);
    return verdict;
  }
  for (const auto rule : {&EditReader::opposites, &EditReader::figures, &EditReader::swap, &EditReader::parties,
                          &EditReader::condition, &EditReader::negation, &EditReader::limit, &EditReader::company,
                          &EditReader::voice, &EditReader::item, &EditReader::quantifier, &EditReader::smallWords}) {
    if (Verdict verdict = (this->*rule)(edit)) {
      verdict->certainty = std::max(verdict->certainty, certaintyAt(edit));
      return verdict;
    }
  }
  return std::nullopt;
}

bool EditReader::isSmall(const Edit& edit) { return countContent(edit.gone) <= 2 && countContent(edit.came) <= 2; }

bool EditReader::isRespaced(const Edit& edit) const {
  // In a figure, a sign or a point counts.
  if (hasSense(edit.gone, Sense::Figure) && hasSense(edit.came, Sense::Figure) && edit.gone.size() == edit.came.size())
    return false;
  return isSmall(edit) && countContent(edit.gone) > 0 && lettersOf(before_, edit.gone) == lettersOf(after_, edit.came);
}

size_t EditReader::churnBeside(const Edit& edit) const {
  return revision_.lost - edit.lost + revision_.added - std::min(revision_.added, edit.added);
}

Certainty EditReader::certaintyAt(const Edit& edit) const {
  const size_t churn = churnBeside(edit);
  if (!revision_.isNear) return edit.hold >= 4 ? Certainty::Likely : Certainty::Possible;
  if (churn == 0 && (edit.hold >= 2 || revision_.edits.size() <= 2)) return Certainty::Sure;
  if (edit.hold < 2) return churn <= 1 && revision_.edits.size() <= 2 ? Certainty::Likely : Certainty::Possible;
  if (churn <= (edit.hold >= 3 ? 2 : 0) + (before_.terms.size() / 12)) return Certainty::Sure;
  return churn <= 2 || edit.hold >= 3 ? Certainty::Likely : Certainty::Possible;
}

bool EditReader::mayCancel(const Edit& edit, bool isNegation) const {
  const auto turns = [&](const Term& term) {
    if (revision_.hasMoved(term)) return false;
    if (!isNegation) return term.negates();
    return term.qualifies() || term.sense == Sense::Only || term.sense == Sense::Bound || term.sense >= Sense::Extreme;
  };
  return std::ranges::any_of(revision_.edits, [&](const Edit& other) {
    return (&other != &edit || !isNegation) &&
           (std::ranges::any_of(other.gone, turns) || std::ranges::any_of(other.came, turns));
  });
}

bool EditReader::wordsMoved() const {
  return std::ranges::any_of(revision_.edits, [&](const Edit& edit) {
    return std::ranges::any_of(edit.gone, [&](const Term& term) {
      return term.isContent() && term.sense != Sense::Figure && revision_.hasMoved(term);
    });
  });
}

EditReader::Verdict EditReader::opposites(const Edit& edit) const {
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
        difference.certainty = came.isAccounted || revision_.edits.size() > 1 ? Certainty::Possible : Certainty::Likely;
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

EditReader::Verdict EditReader::figures(const Edit& edit) const {
  const auto gone = std::ranges::find(edit.gone, Sense::Figure, &Term::sense);
  const auto came = std::ranges::find(edit.came, Sense::Figure, &Term::sense);
  if (gone == edit.gone.end() || came == edit.came.end() || countContent(edit.gone) + countContent(edit.came) > 2)
    return std::nullopt;
  const Figure& was = before_.clauses->figures[gone->stem];
  const Figure& is = after_.clauses->figures[came->stem];
  if (standsFor(is, was) || standsFor(was, is) || was.isLoose != is.isLoose || is.mayBeCitation) return std::nullopt;
  const bool isOneKind = was.isDate == is.isDate && (was.isDate || dimensionOf(was.unit) == dimensionOf(is.unit));
  return Difference{Change::Figure,
                    wordsMoved() || (!isOneKind && revision_.edits.size() > 2) ? Certainty::Possible : Certainty::Sure};
}

EditReader::Verdict EditReader::limit(const Edit& edit) const {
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
      if (term.sense == Sense::Bound && isAtFigure) return Difference{Change::Comparison, std::max(certainty, most)};
      if (term.sense == Sense::Days && term.side == 0) return Difference{Change::Period, most};
      if (term.sense == Sense::Interval && isAtFigure) return Difference{Change::Period, std::max(certainty, most)};
      if (term.sense == Sense::Only) return Difference{Change::Condition, std::max(certainty, Certainty::Likely)};
      if (term.sense == Sense::Duty && term.side == kAllowed && !negates(near))
        return Difference{Change::Duty, std::max(certainty, Certainty::Likely)};
      if (term.sense == Sense::Order) return Difference{Change::Period, Certainty::Possible};
    }
  }
  return std::nullopt;
}

}  // namespace thoughtgraph::prose
