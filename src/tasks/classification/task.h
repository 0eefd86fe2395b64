#pragma once

#include "../shared/built_in_task.h"

namespace thoughtgraph {

std::optional<std::string> simulateClassification(Simulation& model);

BuiltInTask classificationTask();

}  // namespace thoughtgraph
