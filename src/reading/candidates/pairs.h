#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tables.h"

/// A term and its count, in a line or in a table's row.
namespace thoughtgraph::reading {

struct Pair {
  Span term;  ///< in the line
  double count;
  size_t end;
  bool isSentence = false;  ///< a verb joins the two: "Peru is named twice"
};

std::vector<Pair> pairsOfLine(std::string_view line);

/// The count that a cell holds: "2", "twice", "2 times (both in the title)".
std::optional<double> countIn(std::string_view cell);

/// The first column that holds words.
std::optional<size_t> termColumn(const Table& table);

/// Whether a key is a word about the answer, such as "Total" or "Step 2", and not a term.
bool isAboutTheAnswer(std::string_view key);

/// Whether a key could name a total, as "Unique countries" does. It could be a term too: "All Blacks".
bool namesTotal(std::string_view key);

}  // namespace thoughtgraph::reading
