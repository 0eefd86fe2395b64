#pragma once

#include <memory>

#include "../../src/core/task.h"

namespace thoughtgraph::bridge {

/// The code for a problem: built in, JSON, or written in JavaScript (lib/task-host.ts). Null if there is none.
std::shared_ptr<const Task> planAnyTask(const Value& problem);

}  // namespace thoughtgraph::bridge
