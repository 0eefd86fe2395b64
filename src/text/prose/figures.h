#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "scanner.h"

namespace thoughtgraph::prose {

/// An amount, a duration, a count, a version, a time or a date, apart from how it is spelled.
struct Figure {
  Span span;
  /// The number, or the month and day.
  Hash value = 0;
  /// The quantity in a smaller unit, or the other reading of 03/04/2024; else 0.
  Hash other = 0;
  size_t clause = 0;
  /// The number, for adding up; 0 if it is none.
  double amount = 0;
  /// The unit, or a date's year; 0 for none.
  uint16_t unit = 0;
  /// Where it has none, that of a neighbour: "10 to 20 days".
  uint16_t impliedUnit = 0;
  uint8_t month = 0;
  bool isDate = false;
  /// A weak figure, such as "a year" or "the two parties": it can match another, but its loss is not reported.
  bool isLoose = false;
  /// "[1]", which a merge may add to name a source.
  bool mayBeCitation = false;
};

/// What starts at a token: a figure, or numbering that is none.
struct FigureReading {
  size_t end;  ///< the token after it
  std::optional<Figure> figure;
};

/// `startsClause` says that only marks stand before the token in its sentence.
std::optional<FigureReading> readFigure(const Tokens& tokens, size_t at, bool startsClause);

std::optional<FigureReading> readDate(const Tokens& tokens, size_t at, bool startsClause);

/// The `value` of a whole number, and of a day of the year. Day 0 is the whole month.
Hash valueOf(uint64_t number);
Hash valueOf(size_t month, size_t day);

/// Whether `written` says all that `wanted` does.
bool standsFor(const Figure& written, const Figure& wanted);

}  // namespace thoughtgraph::prose
