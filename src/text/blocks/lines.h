#pragma once

#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::blocks {

/// A line as its writer meant it: lines that were only wrapped are one, and so is a fenced block of code.
struct Line {
  Span span;  ///< without the space around it
  size_t indent = 0;
  bool followsBlank = false;
  bool isCode = false;
};

/// All but the blank ones.
std::vector<Line> linesOf(std::string_view text);

/// The size of the "- " or "• " that a line starts with, or 0.
size_t bulletSize(std::string_view line);

/// Whether the line's bullet may be the sign of a figure: "+ 500 EUR".
bool startsWithPlusSign(std::string_view line);

/// The number of "#" by which a line is a Markdown heading, or 0.
size_t headingLevel(std::string_view line);

/// Whether the text ends with a full stop or its like, before any closing quotes.
bool endsSentence(std::string_view text);

/// A line of a Markdown table, or one with " | " between its cells.
bool looksLikeRow(std::string_view line);

/// The cells of a row, without the space around them. "\|" is no border.
std::vector<std::string_view> cellsOf(std::string_view row);

}  // namespace thoughtgraph::blocks
