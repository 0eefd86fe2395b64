#include "estimate.h"

#include "../core/five_methods.h"
#include "registry.h"
#include "simulated_model.h"

namespace thoughtgraph {
namespace {

/// Makes the step's request where it can of such thoughts as a dry run has, and otherwise an empty one. Takes any reply
/// for one more thought like its parent, and for a judge's approval.
NamedStep agreeable(const NamedStep& real) {
  NamedStep step;
  step.request = [request = real.request](const StepInput& input) {
    try {
      return request(input);
    } catch (const std::runtime_error&) {
      return StepRequest();
    }
  };
  step.read = [](const StepInput& input, const StepReply& reply, Report& /*report*/) {
    if (input.purpose == Purpose::Score) return Value::array(Value::Array(input.states.size(), 0));
    if (input.purpose == Purpose::Validate) return Value::object({{"verdict", "yes"}});
    return Value::array({Value::object({{"current", reply.text}})});
  };
  return step;
}

/// Controls cost replies too, and their number is known only to the selectors that make them.
void keepControls(Task& task, const Task& real, const Value& graph) {
  for (const Value& node : graph["nodes"].items()) {
    for (const char* inner : {"graph", "root"}) keepControls(task, real, node[inner]);
    const auto selector = real.selectors.find(node["controls"].text());
    if (selector == real.selectors.end()) continue;
    task.selectors[selector->first] = [select = selector->second](const States& states) {
      try {
        return select(states);
      } catch (const std::runtime_error&) {
        return Selection();
      }
    };
  }
}

/// The simulated model knows only the built-in tasks. A dry run of any other must not call its checks, either.
Run::TaskSource forDryRun(const Run::TaskSource& source) {
  return [&source](const Value& problem) -> std::shared_ptr<const Task> {
    auto real = source(problem);
    if (!real || findBuiltInTask(problem["task"].text())) return real;
    auto task = std::make_shared<Task>(*real);
    for (const Purpose purpose :
         {Purpose::Generate, Purpose::Aggregate, Purpose::Improve, Purpose::Score, Purpose::Validate}) {
      if (real->prompter) task->steps.try_emplace(nameOf(purpose), stepOfFiveMethods(real->prompter, real->parser));
    }
    for (auto& [name, step] : task->steps) step = agreeable(step);
    for (auto& [name, scorer] : task->scorers)
      scorer = [](const States& states) { return std::vector<double>(states.size()); };
    for (auto& [name, check] : task->checks)
      check = [](const States& states) { return Verdict{states.front().has("current")}; };
    for (auto& [name, selector] : task->selectors) selector = [](const States& states) { return Selection{states}; };
    keepControls(*task, *real, problem.has("graph") ? problem["graph"] : real->graph);
    task->verifiesAnswer = true;
    task->conclude = [](const States&) { return Conclusion(); };
    return task;
  };
}

Usage usageToFinish(Run run) {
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

}  // namespace

Usage estimate(const Value& problem, const Run::TaskSource& source) {
  return usageToFinish(createRun(problem, forDryRun(source)));
}

Usage estimateRest(const Run& run, const Run::TaskSource& source) {
  return usageToFinish(openRun(run.save(), forDryRun(source)));
}

}  // namespace thoughtgraph
