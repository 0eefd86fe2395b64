#pragma once

#include <string_view>
#include <vector>

#include "../../core/note.h"

/// Lines that are about one thing each: rows of a table, lines of a CSV file or of a statement, entries of a list.
namespace thoughtgraph::extraction {

/// The record in which a place lies, within `part`. Empty if it lies in none.
Span recordAt(Span place, std::string_view text, Span part);

/// The cells of a CSV line that a place within it touches. None if the line is no such line.
std::vector<Span> cellsAt(Span place, std::string_view text);

}  // namespace thoughtgraph::extraction
