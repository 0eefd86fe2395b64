#include "figure_findings.h"

#include <algorithm>
#include <cmath>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

using prose::mixed;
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
  const auto keyOf = [](double amount) { return static_cast<Hash>(std::min(std::abs(amount), 1e15) * 100 + 0.5); };
  // Among more figures, two would add up to anything.
  constexpr size_t kMostFigures = 64;
  Table amounts;
  Table totals{{0, 0}};
  double total = 0;
  for (const Figure& other : std::span(sources.figures).first(std::min(sources.figures.size(), kMostFigures))) {
    if (other.isDate || other.isLoose || other.unit != figure.unit) continue;
    total += other.amount;
    if (amounts.contains(keyOf(figure.amount - other.amount)) || amounts.contains(keyOf(figure.amount + other.amount)) ||
        (total >= figure.amount && totals.contains(keyOf(total - figure.amount))))
      return true;
    amounts.try_emplace(keyOf(other.amount), 0);
    totals.try_emplace(keyOf(total), 0);
  }
  return false;
}

}  // namespace

void addFigureFindings(const Comparison& comparison, const std::vector<bool>& isKept, std::vector<Finding>& findings) {
  const Clauses& sources = comparison.sources;
  const Clauses& answer = comparison.answer;
  // One figure of the answer for each value and unit, and for each value.
  Table written;
  for (size_t i = 0; i < answer.figures.size(); ++i) {
    const Figure& figure = answer.figures[i];
    for (const Hash value : {figure.value, figure.other}) {
      if (value == 0) continue;
      written.try_emplace(mixed(value, figure.unit == 0 ? figure.impliedUnit : figure.unit), i);
      written.try_emplace(value, i);
      if (figure.unit == 0) written.try_emplace(mixed(value, 0), i);
    }
    if (figure.isDate && figure.unit != 0) written.try_emplace(valueOf(figure.unit), i);
    if (figure.isDate) written.try_emplace(mixed(valueOf(figure.month, 0), figure.unit), i);
  }
  for (size_t i = 0; i < sources.figures.size(); ++i) {
    const Figure& figure = sources.figures[i];
    if (comparison.keptAs[i] != kNone || figure.isLoose || isKept[i]) continue;
    // Its unit may have moved to a heading.
    const bool isThere = written.contains(mixed(figure.value, figure.unit)) || written.contains(mixed(figure.value, 0)) ||
                         written.contains(figure.other) || (figure.unit == 0 && written.contains(figure.value));
    findings.push_back({figure.isDate ? Kind::LostDate : Kind::LostFigure, isThere ? Weight::DoubtfulFault : Weight::Fault,
                        figure.clause, figure.span});
  }
  for (const size_t i : unsupportedFigures(comparison)) {
    const Figure& figure = answer.figures[i];
    findings.push_back({Kind::UnsupportedFigure, mayBeWorkedOut(figure, sources) ? Weight::DoubtfulFault : Weight::Fault,
                        kNone, {}, figure.clause, figure.span});
  }
}

/// Runs of capitalised words with one that the answer lacks and that no source writes in lower case.
void addLostNames(const Comparison& comparison, std::vector<Finding>& findings) {
  const Clauses& sources = comparison.sources;
  Table reported;
  for (size_t clause = 0; clause < sources.size(); ++clause) {
    const Span names = sources[clause].names;
    for (size_t i = names.start; i < names.end;) {
      Span span = sources.names[i].span;
      Hash name = sources[clause].text;
      const std::string_view text = sources.texts[sources[clause].text];
      const auto goesOn = [&](size_t start) {
        return start <= span.end + 1 || Span{span.end, start}.of(text) == " of ";
      };
      bool isLost = false;
      bool hasCommonWord = false;
      for (; i < names.end && goesOn(sources.names[i].span.start); ++i) {
        const uint32_t stem = sources.names[i].stem;
        span.end = sources.names[i].span.end;
        name = mixed(name, stem);
        hasCommonWord |= sources.commonWords.contains(stem);
        isLost |= sources.names[i].span.size() > 1 && !sources.commonWords.contains(stem) &&
                  !comparison.answerIndex.has(stem) && !comparison.answer.commonWords.contains(stem);
      }
      // "Governing Law:", "[Effective Date]".
      const bool isLabel = hasCommonWord && span.end < text.size() && contains(":]", text[span.end]);
      if (isLost && !isLabel && reported.emplace(name, 0).second) findings.push_back({Kind::LostName, Weight::Doubt, clause, span});
    }
  }
}

}  // namespace thoughtgraph::merging
