#pragma once

#include "../shared/built_in_task.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planAutoSorting(const Problem& problem);
Task planPaperSorting(const Problem& problem);

/// Stretches of at most `size` numbers and `tokens` tokens.
std::vector<Span> cutForSorting(const Numbers& numbers, size_t size, size_t tokens);
/// The state of the paper's interface for each stretch of the whole's `original`.
Selection sortingParts(const State& whole, size_t size, size_t tokens);
/// Merges the parts' `current` as they are. A part that the model left out of order is not put right here.
Numbers mergeSorted(const States& parts);
/// Has the task compare its answer with the input.
void concludeSorting(Task& task, Numbers numbers);

Grader gradeSorting(const Field& input, const Field& expected);
std::optional<std::string> simulateSorting(Simulation& model);

}  // namespace thoughtgraph
