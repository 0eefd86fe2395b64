#include "simulated_model.h"

#include "registry.h"

namespace thoughtgraph {

std::string SimulatedModel::reply(std::string_view id, std::string_view prompt) const {
  Simulation model(prompt, Random(seed).mix(id).mix(prompt), errorRate);
  try {
    for (const BuiltInTask& task : builtInTasks()) {
      if (auto answer = task.simulate(model)) return std::move(*answer);
    }
  } catch (const PromptLacks& lack) {
    return "I cannot answer: the prompt lacks " + lack.what + ".";
  }
  return "I cannot answer: as a simulated model, I know only the prompts of the built-in tasks.";
}

}  // namespace thoughtgraph
