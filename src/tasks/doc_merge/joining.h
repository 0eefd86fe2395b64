#pragma once

#include "plan.h"
#include "writing/draft_checks.h"

namespace thoughtgraph::merging {

/// What the join needs of the states of batches and sections, as {answers, drafts}: an entry for each, or null.
Value gathered(const States& states, const Plan& plan);

/// The merge, from what `gathered` gave. A section without a draft keeps its sources' text, and a note says so.
/// `needsEveryVerdict` is set where relating the pairs is the whole job.
Conclusion joined(const Value& parts, const Plan& plan, const Assess& assess, bool needsEveryVerdict);

}  // namespace thoughtgraph::merging
