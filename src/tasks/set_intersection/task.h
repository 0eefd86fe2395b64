#pragma once

#include "../shared/built_in_task.h"
#include "../shared/list_methods.h"
#include "parser.h"
#include "prompter.h"

namespace thoughtgraph {

Task planAutoSetIntersection(const Problem& problem);
Task planPaperSetIntersection(const Problem& problem);

/// Cuts two ascending sets at the same values, so that each number is in one prompt however large the sets are. A part
/// is a stretch of each, of at most `size` numbers.
std::vector<std::pair<Span, Span>> cutByValue(const Numbers& a, const Numbers& b, size_t size, size_t tokens);
/// The state of the paper's interface for a share of the second set.
State intersectionPart(const State& whole, const Numbers& share, size_t index);
/// The parts' `current`, one after another.
Numbers joinShares(const States& parts);
/// Says how many numbers are missing but not which, since that would be the answer.
std::string feedbackOn(const ListDifference& faults);
/// Has the task compare its answer with the input.
void concludeIntersection(Task& task, Numbers shared);

Grader gradeSetIntersection(const Field& input, const Field& expected);
std::optional<std::string> simulateSetIntersection(Simulation& model);

}  // namespace thoughtgraph
