#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "candidate.h"

namespace thoughtgraph::reading {

/// A Markdown table. Its cells are trimmed views into the text.
struct Table {
  using Row = std::vector<std::string_view>;

  Row header;
  std::vector<Row> rows;  ///< each as wide as the header
  Span span;
  Ending ending = Ending::Complete;

  /// Whether the column holds 1, 2, 3 and so on.
  bool numbersRows(size_t column) const;

  /// Whether the column's heading has one of the phrases, which are as Words::mention takes them.
  bool isHeaded(size_t column, std::string_view phrases) const;
};

/// The table whose header is the line that starts at `at`.
std::optional<Table> tableAt(std::string_view text, size_t at);

/// A line such as "---" or "===".
bool isRule(std::string_view line);

}  // namespace thoughtgraph::reading
