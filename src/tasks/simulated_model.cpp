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

Usage estimateByFinishing(Run run) {
  const Usage before = run.result().usage;
  while (run.status() == Status::Waiting) {
    Value prompt;
    Reply reply;
    for (const Request* request : run.pending()) {
      // Without mistakes, all the samples of a prompt are the same.
      if (request->prompt.identity() != prompt.identity()) {
        prompt = request->prompt;
        reply.text = request->purpose == Purpose::Check ? R"({"ok": true})" : SimulatedModel().reply("", prompt.text());
      }
      run.answer(request->id, reply);
    }
  }
  const Usage after = run.result().usage;
  return {after.replies - before.replies, after.promptTokens - before.promptTokens,
          after.completionTokens - before.completionTokens, 0, true};
}

}  // namespace thoughtgraph
