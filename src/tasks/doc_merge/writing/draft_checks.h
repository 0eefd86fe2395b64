#pragma once

#include <cstddef>
#include <functional>

#include "../../shared/problem.h"
#include "assessment.h"

/// What `auto` asks of the draft of one section.
namespace thoughtgraph::merging {

/// How the context is shared out, in tokens. The longest exchange is a repair: sources, draft, feedback and a new
/// draft.
struct TokenBudget {
  explicit TokenBudget(const Problem& problem);

  size_t feedback;
  size_t texts;
  size_t sources;
};

using ExcerptsOf = std::function<Excerpts(const State&)>;
using Assess = std::function<Assessment(const State&)>;

/// Assesses a state's `current`. A draft passes several checks in a row, so code's findings on the last few are kept.
Assess assessorOf(ExcerptsOf excerptsOf, bool hasInstruction);

/// Adds the checks "fits", "all_kept" (no fault and no doubt) and "figures_kept" (no fault), and the scorer "losses".
void addDraftChecks(Task& task, const TokenBudget& room, const ExcerptsOf& excerptsOf, const Assess& assess);

}  // namespace thoughtgraph::merging
