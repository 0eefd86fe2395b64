#include "runs.h"

#include "json_task/json_task.h"
#include "registry.h"

namespace thoughtgraph {

std::shared_ptr<const Task> planTask(const Value& data) {
  const Field fields(data, "problem");
  const BuiltInTask* builtIn = findBuiltInTask(fields["task"].text());
  if (!builtIn && !data.has("definition")) return nullptr;
  const Problem problem(data);
  auto task = std::make_shared<Task>(data.has("definition") ? planJsonTask(fields["definition"], problem)
                                                            : builtIn->plan(problem));
  if (!task->prompter) task->prompter = builtIn->makePrompter();
  if (!task->parser) task->parser = builtIn->makeParser(problem.reading);
  if (data.has("graph")) task->graph = data["graph"];
  return task;
}

namespace {

/// With its method named, since the default is not part of the saved format.
Value normalProblem(const Value& data) {
  const Problem problem(data);
  return Value::object({{"task", data["task"]}, {"method", problem.method.value()}})
      .with(data.without("method").members());
}

}  // namespace

Run createRun(const Value& problem, const Run::TaskSource& source) {
  const auto task = source(problem);
  if (!task) builtInTask(problem["task"].text());
  return {normalProblem(problem), task};
}

Run openRun(std::string_view saved, const Run::TaskSource& source) { return Run::open(saved, source); }

}  // namespace thoughtgraph
