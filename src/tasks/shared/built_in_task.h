#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grader.h"
#include "problem.h"
#include "simulation.h"

namespace thoughtgraph {

/// A task that ships with the library. Its folder has the same name, and holds its description.json.
struct BuiltInTask {
  std::string name;
  /// Lays out the method. The input's keys and the method's name have been checked against the description.
  Task (*plan)(const Problem& problem);
  /// Checks `expected`, which only a task that cannot work out the right answer reads.
  Grader (*grade)(const Field& input, const Field& expected);
  /// The simulated model's reply, if the prompt is one of this task's.
  std::optional<std::string> (*simulate)(Simulation& model);
  /// Only for a task that has the paper's interface.
  std::shared_ptr<const Prompter> (*makePrompter)() = nullptr;
  std::shared_ptr<const Parser> (*makeParser)(Reading reading) = nullptr;
};

template <typename ItsPrompter>
std::shared_ptr<const Prompter> makePrompter() {
  return std::make_shared<ItsPrompter>();
}

template <typename ItsParser>
std::shared_ptr<const Parser> makeParser(Reading reading) {
  return std::make_shared<ItsParser>(reading);
}

}  // namespace thoughtgraph
