#pragma once

#include "../shared/built_in_task.h"
#include "parser.h"
#include "prompter.h"
#include "rounds.h"

namespace thoughtgraph {

ranking::Rounds roundsOf(const Problem& problem, const ranking::Items& items);

/// `auto` or `io`, for items that have been planned.
Task planRankingOf(const Problem& problem, const std::shared_ptr<const ranking::Items>& items);

Grader gradeRanking(const Field& input, const Field& expected);
std::optional<std::string> simulateRanking(Simulation& model);

}  // namespace thoughtgraph
