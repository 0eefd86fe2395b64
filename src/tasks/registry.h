#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/grader.h"
#include "shared/problem.h"
#include "shared/simulation.h"

namespace thoughtgraph {

/// A task that ships with the library.
struct BuiltInTask {
  std::string name;
  std::shared_ptr<const Prompter> (*makePrompter)();
  std::shared_ptr<const Parser> (*makeParser)(Reading reading);
  /// Checks the input and lays out the method. It may leave the prompter and the parser to the two above.
  Task (*plan)(const Problem& problem);
  /// Checks `expected`, which only a task that cannot work out the right answer reads.
  Grader (*grade)(const Field& input, const Field& expected);
  /// The simulated model's reply, if the prompt is one of this task's.
  std::optional<std::string> (*simulate)(Simulation& model);
};

const std::vector<BuiltInTask>& builtInTasks();

/// Null if there is none of that name.
const BuiltInTask* findBuiltInTask(const std::string& name);

/// Throws an Error that lists the tasks if there is none of that name.
const BuiltInTask& builtInTask(const std::string& name);

}  // namespace thoughtgraph
