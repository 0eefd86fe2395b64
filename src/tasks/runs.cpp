#include "runs.h"

#include "registry.h"

namespace thoughtgraph {

std::shared_ptr<const Task> planTask(const Value& data) {
  const BuiltInTask* builtIn = findBuiltInTask(Field(data, "problem")["task"].text());
  if (!builtIn) return nullptr;
  const Problem problem(data);
  auto task = std::make_shared<Task>(builtIn->plan(problem));
  if (!task->prompter) task->prompter = builtIn->makePrompter();
  if (!task->parser) task->parser = builtIn->makeParser(problem.reading);
  if (data.has("graph")) task->graph = data["graph"];
  return task;
}

Value normalProblem(const Value& data) {
  const Problem problem(data);
  return Value::object({{"task", data["task"]}, {"method", problem.method.value()}})
      .with(data.without("method").members());
}

Run createRun(const Value& problem) {
  builtInTask(Field(problem, "problem")["task"].text());
  return {normalProblem(problem), planTask(problem)};
}

Run openRun(std::string_view saved) { return Run::open(saved, planTask); }

}  // namespace thoughtgraph
