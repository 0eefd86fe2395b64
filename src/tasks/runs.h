#pragma once

#include <memory>
#include <string_view>

#include "../run/run.h"

/// From a problem to a run. A program with tasks of its own passes a `source` that falls back on planTask.
namespace thoughtgraph {

/// The code for a problem; null if its task is not built in and it brings no JSON `definition`.
std::shared_ptr<const Task> planTask(const Value& data);

/// `problem` is {task, input, method?, reading?, options?, graph?, definition?}. A mistake in it throws an Error.
Run createRun(const Value& problem, const Run::TaskSource& source = planTask);

/// Opens what Run::save wrote. Without the code of its task, a run can be viewed but cannot go on.
Run openRun(std::string_view saved, const Run::TaskSource& source = planTask);

}  // namespace thoughtgraph
