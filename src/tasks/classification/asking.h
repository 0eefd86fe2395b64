#pragma once

#include <memory>

#include "plan.h"

/// The state of a part has `part`, its place in the plan, and `sample`. Once it has been asked, `votes` has one for
/// each of its items. With `ask`, a prompt shows only the items at those places of the part.
namespace thoughtgraph::classification {

NamedStep labellingStep(const std::shared_ptr<const Plan>& plan);

/// The same request for other items than the plan's, of which there must be some.
StepRequest labellingRequest(const Labels& labels, const std::string& question, const std::vector<std::string>& items);

/// One for each item of the state's part.
Value::Array votesIn(const State& state, const Plan& plan);

}  // namespace thoughtgraph::classification
