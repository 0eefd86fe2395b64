#pragma once

#include <string>
#include <vector>

#include "../../core/field.h"
#include "../../core/numbers.h"

/// What sorting and set intersection share: states that hold lists of numbers as text.
namespace thoughtgraph {

/// How many numbers the paper's methods give a model at once.
inline constexpr size_t kListPartSize = 16;

/// The numbers in consecutive parts of `size`; no numbers are one empty part.
std::vector<Numbers> inParts(const Numbers& numbers, size_t size);

/// A list that comes from the problem, and so must be well formed.
Numbers numbersOf(const Field& list);

/// A list that a model wrote, for a prompt. Strict reading may have left anything in it.
std::string shownList(const Field& list);

/// "Input (3 numbers): [1, 2, 3]".
std::string listLine(std::string_view label, const Field& list);

/// Asks for the list in consecutive parts of kListPartSize.
std::string splitListPrompt(const Field& list);

}  // namespace thoughtgraph
