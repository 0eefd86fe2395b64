#pragma once

#include "../shared/built_in_task.h"

namespace thoughtgraph {

Grader gradeExtraction(const Field& input, const Field& expected);
std::optional<std::string> simulateExtraction(Simulation& model);

BuiltInTask extractionTask();

}  // namespace thoughtgraph
