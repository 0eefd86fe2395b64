#include "runs.h"

#include <algorithm>

#include "../core/error.h"
#include "../core/json.h"
#include "../graph/graph.h"
#include "../run/evaluation.h"
#include "../run/journal_reader.h"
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

/// Equal as JSON, but for the order of keys.
bool isSameData(const Value& a, const Value& b) {
  if (a == b) return true;
  if (a.isArray() && b.isArray()) return std::ranges::equal(a.items(), b.items(), isSameData);
  if (!a.isObject() || !b.isObject()) return !a.identity() && !b.identity() && toJson(a) == toJson(b);
  const auto isInB = [&](const Value::Member& member) {
    const auto same = std::ranges::find(b.members(), member.first, &Value::Member::first);
    return same != b.members().end() && isSameData(member.second, same->second);
  };
  return a.members().size() == b.members().size() && std::ranges::all_of(a.members(), isInB);
}

[[noreturn]] void mismatch(const std::string& what, const char* advice = "") {
  throw Error("journal_mismatch", "The journal is of another problem: " + what +
                                      ". Use another journal, or delete this one to start again" + advice);
}

void requireSameProblem(const Value& stored, const Value& given) {
  const auto part = [&](const Value& problem, std::string_view key) -> Value {
    if (key == "reading" && !problem.has(key)) return "tolerant";
    if (key != "options") return problem[key];
    const Value options = problem.has(key) ? problem[key] : Value::object();
    // The journal's may have been learned from a server.
    return given["options"].has("contextTokens") ? options : options.without("contextTokens");
  };
  for (const char* key : {"task", "input", "method", "options", "reading", "graph", "definition"}) {
    if (!isSameData(part(stored, key), part(given, key))) mismatch(std::string("problem.") + key + " differs");
  }
}

/// A journal keeps what a task's code returned, so without this an edit to that code would seem to do nothing.
void requireSameCode(const Run& stored, const Run& fresh) {
  const auto& first = fresh.evaluation().waiting;
  const auto isAskedDifferently = [&](const Request& request) {
    const auto same = first.find(request.id);
    return same != first.end() && same->second->prompt != request.prompt;
  };
  if (stored.graph() == fresh.graph() && std::ranges::none_of(stored.evaluation().requests, isAskedDifferently)) return;
  mismatch("the task's graph or its first prompts have changed",
           ". To go on with the old ones, open the journal without a problem");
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

Run resumeRun(JournalReader& journal, const Value& problem, const Run::TaskSource& source, const Run* other) {
  if (problem.isNull()) return Run::resume(journal, source);
  requireSameProblem(journal.run().setup.problem, normalProblem(problem));
  Run run = Run::resume(journal, source, other);
  const bool isInCode = !findBuiltInTask(problem["task"].text()) && !problem.has("definition");
  if (isInCode) requireSameCode(run, createRun(problem, source));
  return run;
}

}  // namespace thoughtgraph
