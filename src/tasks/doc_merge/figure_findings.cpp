#include "figure_findings.h"

#include <algorithm>
#include <cmath>

namespace thoughtgraph::merging {
namespace {

using prose::mixed;
using prose::Sense;
using prose::Terms;
using prose::valueOf;
using Kind = Finding::Kind;
using Weight = Finding::Weight;

std::vector<size_t> unsupportedFigures(const Comparison& comparison) {
  constexpr uint64_t kAnyUnit = UINT32_MAX;
  Table known;
  const auto add = [&](Hash value, uint64_t unit) {
    known.try_emplace(mixed(value, unit), 0);
    known.try_emplace(mixed(value, kAnyUnit), 0);
  };
  for (const Figure& figure : comparison.sources.figures) {
    add(figure.value, figure.unit);
    if (figure.other != 0) add(figure.other, figure.isDate ? figure.unit : 0);
    if (!figure.isDate || figure.unit == 0) continue;
    // A date vouches for its year and its month.
    add(valueOf(figure.unit), 0);
    add(valueOf(figure.month, 0), figure.unit);
  }
  const auto has = [&](Hash value, uint64_t unit) { return known.contains(mixed(value, unit)); };
  std::vector<size_t> unsupported;
  for (size_t i = 0; i < comparison.answer.figures.size(); ++i) {
    const Figure& figure = comparison.answer.figures[i];
    const auto isKnown = [&](Hash value) {
      if (figure.unit == 0) return has(value, kAnyUnit);
      return has(value, figure.unit) || (has(value, 0) && (!figure.isDate || has(valueOf(figure.unit), kAnyUnit)));
    };
    if (!figure.isLoose && !figure.mayBeCitation && !isKnown(figure.value) && !isKnown(figure.other))
      unsupported.push_back(i);
  }
  return unsupported;
}

/// Whether a figure may be a count of things, or a sum or difference of the sources' figures.
bool mayBeWorkedOut(const Figure& figure, const Clauses& sources) {
  constexpr double kLargestCount = 12;
  if (figure.isDate || figure.amount <= 0) return false;
  if (figure.unit == 0 && figure.amount <= kLargestCount && figure.amount == std::floor(figure.amount)) return true;
  const auto keyOf = [](double amount) {
    return static_cast<Hash>(std::round(std::min(std::abs(amount), 1e15) * 100));
  };
  // Among more figures, two would add up to anything.
  constexpr size_t kMostFigures = 64;
  Table amounts;
  Table totals{{0, 0}};
  double total = 0;
  for (const Figure& other : std::span(sources.figures).first(std::min(sources.figures.size(), kMostFigures))) {
    if (other.isDate || other.isLoose || other.unit != figure.unit) continue;
    total += other.amount;
    if (amounts.contains(keyOf(figure.amount - other.amount)) ||
        amounts.contains(keyOf(figure.amount + other.amount)) ||
        (total >= figure.amount && totals.contains(keyOf(total - figure.amount))))
      return true;
    amounts.try_emplace(keyOf(other.amount), 0);
    totals.try_emplace(keyOf(total), 0);
  }
  return false;
}

/// The word of content before a term, and the three after it.
std::vector<uint32_t> neighboursOf(Terms terms, size_t at) {
  std::vector<uint32_t> families;
  for (const bool goesOn : {true, false}) {
    for (size_t step = 1, left = goesOn ? 3 : 1; left > 0; ++step) {
      const size_t i = goesOn ? at + step : at - step;
      if (i >= terms.size()) break;
      if (!terms[i].isContent()) continue;
      families.push_back(terms[i].family());
      --left;
    }
  }
  prose::makeSet(families);
  return families;
}

/// "22 March 2007" says "March 2007" and "2007" too.
bool isPartOf(const Figure& wanted, const Figure& date) {
  if (!date.isDate) return false;
  return wanted.isDate ? wanted.value == valueOf(date.month, 0) && wanted.unit == date.unit
                       : wanted.unit == 0 && wanted.value == valueOf(date.unit);
}

/// Two duties, or two subjects, may have one figure and differ in a single word.
bool mayBeAnotherFact(const Reading& reading) {
  const prose::Revision& revision = reading.revision;
  if (revision.lost == 0) return false;
  const auto obliges = [&](const prose::Term& term) {
    return term.sense == Sense::Duty &&
           (term.side == prose::kObliged || hasSense(reading.before, Sense::Party) || negates(reading.before));
  };
  const auto replaces = [&](const prose::Edit& edit) {
    return edit.lost > 0 && edit.added > 0 && edit.came.size() <= 3 &&
           (reading.before.size() < 8 || edit.gone.data() <= &reading.before[2]);
  };
  return std::ranges::any_of(reading.before, obliges) ||
         (revision.edits.size() <= 2 && std::ranges::any_of(revision.edits, replaces));
}

}  // namespace

FigureCheck::FigureCheck(const Comparison& comparison)
    : comparison_(comparison), isKept_(comparison.sources.figures.size()) {
  for (const Figure& figure : comparison.answer.figures) {
    for (const Hash value : {figure.value, figure.other}) {
      if (value == 0) continue;
      written_.try_emplace(value, 0);
      written_.try_emplace(mixed(value, figure.unit), 0);
    }
    if (!figure.isDate) continue;
    written_.try_emplace(mixed(valueOf(figure.month, 0), figure.unit), 0);
    if (figure.unit != 0) written_.try_emplace(valueOf(figure.unit), 0);
  }
}

bool FigureCheck::isWritten(const Figure& figure) const {
  // Its unit may have moved to a heading.
  return written_.contains(mixed(figure.value, figure.unit)) || written_.contains(mixed(figure.value, 0)) ||
         written_.contains(figure.other) || (figure.unit == 0 && written_.contains(figure.value));
}

bool FigureCheck::hasAnyOf(size_t sentence) const {
  return std::ranges::any_of(comparison_.sources.termsOf(sentence), [&](const prose::Term& term) {
    return term.sense == Sense::Figure && !comparison_.sources.figures[term.stem].isLoose &&
           isWritten(comparison_.sources.figures[term.stem]);
  });
}

bool FigureCheck::isLost(size_t figure) const {
  return comparison_.keptAs[figure] == kNone && !comparison_.sources.figures[figure].isLoose && !isKept_[figure];
}

void FigureCheck::keepThoseOf(const Reading& reading) {
  const Clauses& sources = comparison_.sources;
  const size_t content = countContent(reading.before);
  const size_t lost = reading.revision.lost;
  if (3 * lost > 2 * content || mayBeAnotherFact(reading)) return;
  // "200 g flour" twice in one recipe is two facts.
  const bool isEntry = !sources[sources.sentences[reading.sentence].clauses.start].endsSentence && content <= 4;
  std::vector<bool> isUsed(reading.after.size());
  for (size_t i = 0; i < reading.before.size(); ++i) {
    if (reading.before[i].sense != Sense::Figure) continue;
    const Figure& wanted = sources.figures[reading.before[i].stem];
    for (size_t k = 0; k < reading.after.size() && (wanted.isDate || !isEntry); ++k) {
      if (reading.after[k].sense != Sense::Figure || isUsed[k]) continue;
      const Figure& written = comparison_.answer.figures[reading.after[k].stem];
      if (!standsFor(written, wanted) && !isPartOf(wanted, written)) continue;
      // A new sentence that has its date and some of its words tells of the same event.
      const bool isAlike = 4 * lost <= content || (wanted.isDate && !reading.isCopy);
      if (!isAlike && (2 * lost > content + 1 ||
                       prose::sharedBy(neighboursOf(reading.before, i), neighboursOf(reading.after, k)) == 0))
        continue;
      isUsed[k] = isKept_[reading.before[i].stem] = true;
      break;
    }
  }
}

void FigureCheck::addFindings(std::vector<Finding>& findings) const {
  const Clauses& sources = comparison_.sources;
  for (size_t i = 0; i < sources.figures.size(); ++i) {
    const Figure& figure = sources.figures[i];
    if (!isLost(i)) continue;
    findings.push_back({figure.isDate ? Kind::LostDate : Kind::LostFigure,
                        isWritten(figure) ? Weight::DoubtfulFault : Weight::Fault, figure.clause, figure.span});
  }
  for (const size_t i : unsupportedFigures(comparison_)) {
    const Figure& figure = comparison_.answer.figures[i];
    findings.push_back({Kind::UnsupportedFigure,
                        mayBeWorkedOut(figure, sources) ? Weight::DoubtfulFault : Weight::Fault,
                        kNone,
                        {},
                        figure.clause,
                        figure.span});
  }
}

}  // namespace thoughtgraph::merging
