#pragma once

#include <optional>

#include "../clean/clean_text.h"
#include "candidate.h"

namespace thoughtgraph::reading {

/// Every list of numbers, in order: in brackets or braces, bare, one to a line, or in a table.
/// With `singles`, a lone bare number is a list too.
Candidates numberLists(const CleanText& clean, bool singles);

/// The array of numbers that a value stands for: numbers as text are converted, and a list in a list is taken out.
std::optional<Value> asNumberList(const Value& value, Repairs& repairs);

}  // namespace thoughtgraph::reading
