#pragma once

#include <memory>
#include <string_view>

#include "../run/run.h"

/// Runs of the built-in tasks.
namespace thoughtgraph {

/// `problem` is {task, input, method?, reading?, options?, graph?}. A mistake in it throws an Error that names it.
Run createRun(const Value& problem);

/// Opens what Run::save wrote. A run of a task that is not built in can be viewed but cannot go on.
Run openRun(std::string_view saved);

/// The code for a problem, or null if its task is not built in.
std::shared_ptr<const Task> planTask(const Value& problem);

/// The problem as a run keeps it: with its method named, and its keys in one order.
Value normalProblem(const Value& problem);

}  // namespace thoughtgraph
