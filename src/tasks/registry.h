#pragma once

#include <string>
#include <vector>

#include "shared/built_in_task.h"

namespace thoughtgraph {

const std::vector<BuiltInTask>& builtInTasks();

/// Null if there is none of that name.
const BuiltInTask* findBuiltInTask(const std::string& name);

/// Throws an Error that lists the tasks if there is none of that name.
const BuiltInTask& builtInTask(const std::string& name);

}  // namespace thoughtgraph
