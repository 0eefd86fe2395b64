#include "runs.h"

#include "../core/error.h"
#include "../graph/graph.h"
#include "description.h"
#include "format_1/format_1.h"
#include "json_task/json_task.h"
#include "registry.h"

namespace thoughtgraph {
namespace {

Task planBuiltInTask(const BuiltInTask& builtIn, const Problem& problem, const Value& graph) {
  checkAgainstDescription(builtIn, problem);
  const bool isOfFormat1 = !graph.isNull() && !problem.savedPlan.present() && !namesAStep(graph);
  if (auto task = isOfFormat1 ? format_1::plan(builtIn.name, problem) : std::nullopt) return std::move(*task);
  return builtIn.plan(problem);
}

/// With its method named, since the default is not part of the saved format.
Value normalProblem(const Value& data) {
  const Problem problem(data);
  if (problem.savedPlan.present()) invalidArgument("problem has the key \"plan\", which only a saved run can give");
  return Value::object({{"task", data["task"]}, {"method", problem.method.value()}})
      .with(data.without("method").members());
}

}  // namespace

std::shared_ptr<const Task> planTask(const Value& data) {
  const Field fields(data, "problem");
  const BuiltInTask* builtIn = findBuiltInTask(fields["task"].text());
  if (!builtIn && !data.has("definition")) return nullptr;
  const Problem problem(data);
  auto task = std::make_shared<Task>(data.has("definition") ? planJsonTask(fields["definition"], problem)
                                                            : planBuiltInTask(*builtIn, problem, data["graph"]));
  if (data.has("graph")) task->graph = data["graph"];
  return task;
}

Run createRun(const Value& problem, const Run::TaskSource& source) {
  const auto task = source(problem);
  if (!task) builtInTask(problem["task"].text());
  return {normalProblem(problem), task};
}

Run openRun(std::string_view saved, const Run::TaskSource& source) { return Run::open(saved, source); }

}  // namespace thoughtgraph
