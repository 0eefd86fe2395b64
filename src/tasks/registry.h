#pragma once

#include <memory>
#include <string>
#include <vector>

#include "../core/parser.h"
#include "../core/prompter.h"

namespace thoughtgraph {

/// A task that ships with the library.
struct BuiltInTask {
  std::string name;
  std::shared_ptr<const Prompter> (*makePrompter)();
  std::shared_ptr<const Parser> (*makeParser)(Reading reading);
};

const std::vector<BuiltInTask>& builtInTasks();

/// Throws an Error that lists the tasks if there is none of that name.
const BuiltInTask& builtInTask(const std::string& name);

}  // namespace thoughtgraph
