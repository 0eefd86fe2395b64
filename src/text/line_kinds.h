#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../core/note.h"

/// What a line is by its own look, for code that compares or edits a text and must keep its layout.
namespace thoughtgraph {

enum class LineKind : uint8_t { Prose, Heading, Item, Row };

LineKind kindOfLine(std::string_view line);

/// The bytes before a line's first word: its indentation, and a label such as "## ", "- ", "2.1 " or "(a) ".
size_t labelSizeOf(std::string_view line);

/// Whether the row is the "| --- |" under a table's header.
bool isTableRule(std::string_view row);

/// The lines that are not blank, with their indentation. Those of a paragraph that was only wrapped come as one.
std::vector<Span> unwrappedLinesOf(std::string_view text);

}  // namespace thoughtgraph
