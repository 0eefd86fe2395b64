#include "differences.h"

#include <algorithm>

#include "edit_reader.h"

namespace thoughtgraph::prose {

std::vector<Difference> differencesIn(const Revision& revision) {
  // With more edits than this, the sentence is a new one and not a revision.
  constexpr size_t kMostEdits = 24;
  std::vector<Difference> differences;
  for (size_t i = 0; i < revision.edits.size() && revision.edits.size() <= kMostEdits; ++i) {
    if (const auto verdict = EditReader(revision).read(revision.edits[i]))
      differences.push_back({verdict->change, verdict->certainty, verdict->mayBothHold, i});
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
    const bool isFirm =
        difference != differences.end() && difference->certainty != Certainty::Possible && !difference->mayBothHold;
    const Terms lead(revision.before.terms.data(), edit.gone.data());
    const bool replaces = edit.lost > 0 && edit.added > 0;
    // Another word where the subject stands makes it a sentence about something else.
    const bool namesSubject = !isFirm || difference->change == Change::Name || difference->change == Change::Party;
    const bool isEach = hasSense(edit.gone, Sense::Each) || hasSense(edit.came, Sense::Each);
    const bool isSubject =
        isFirm ? countContent(lead) < 2 : countContent(lead) < 3 || revision.before.terms.size() < 12;
    if (replaces && namesSubject && !isEach && isSubject) return std::nullopt;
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
    case Sense::Tick:
      return Change::Negation;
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

}  // namespace thoughtgraph::prose
