#pragma once

#include "plan.h"
#include "writing/draft_checks.h"

namespace thoughtgraph::merging {

/// What the join needs of the states of batches and sections, as {answers, drafts}: an entry for each, or null.
Value gathered(const States& states, const Plan& plan);

/// The result from that. A section without a draft goes in as its sources have it, and the run says so.
/// `needsEveryVerdict` is set where relating the pairs is the whole job.
Conclusion joined(const Value& parts, const Plan& plan, const Assess& assess, bool needsEveryVerdict);

}  // namespace thoughtgraph::merging
