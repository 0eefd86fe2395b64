#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "../../../text/line_kinds.h"
#include "sources.h"

namespace thoughtgraph::merging::review {

/// The lines, tables and sentences of a text, for finding what surrounds a place in it. It holds a view of the text.
class Layout {
 public:
  explicit Layout(std::string_view whole);

  /// The line that holds a byte or ends at it, or else the one before. There must be a line.
  size_t lineAt(size_t at) const;
  std::string_view textOf(size_t line) const { return lines[line].of(text); }
  LineKind kindOf(size_t line) const { return kindOfLine(textOf(line)); }
  /// Whether the line follows the one before with no blank line between.
  bool followsClosely(size_t line) const;
  /// The lines of the table that a row is in; none for another line.
  Span tableOf(size_t line) const;
  /// Whether the line is a table's first row, with a rule under it.
  bool isHeader(size_t line) const;
  /// The span, widened to whole sentences or rows.
  Span sentencesAround(Span span) const;
  /// The stretch to remove so that the span's words go, and leave no empty item and no doubled space.
  Span tidyCut(Span span) const;

  std::string_view text;
  std::vector<Span> lines;  ///< unwrapped
  std::vector<Span> sentences;

 private:
  std::vector<Span> tables_;
};

}  // namespace thoughtgraph::merging::review
