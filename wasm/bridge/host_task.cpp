#include "host_task.h"

#include "../../src/core/field.h"
#include "../../src/tasks/runs.h"
#include "bridge.h"

namespace thoughtgraph::bridge {
namespace {

/// One function of a task that JavaScript has defined, called with an array of arguments.
struct HostFunctions {
  Value task;

  Field operator()(const char* group, const std::string& name, Value::Array arguments) const {
    return {callHost(Value::array({task, group, name, std::move(arguments)})), "what " + name + " returned",
            "task_error"};
  }
};

States statesFrom(const Field& states) {
  States read;
  for (const Field& state : states.items()) read.push_back(state.object());
  return read;
}

class HostPrompter : public Prompter {
 public:
  explicit HostPrompter(HostFunctions call) : call_(std::move(call)) {}

  std::string generatePrompt(int branches, const State& state) const override {
    return prompt("generatePrompt", {branches, state});
  }
  std::string aggregationPrompt(const States& states) const override {
    return prompt("aggregationPrompt", {Value(states)});
  }
  std::string improvePrompt(const State& state) const override { return prompt("improvePrompt", {state}); }
  std::string validationPrompt(const State& state) const override { return prompt("validationPrompt", {state}); }
  std::string scorePrompt(const States& states) const override { return prompt("scorePrompt", {Value(states)}); }

 private:
  std::string prompt(const char* method, Value::Array arguments) const {
    return call_("prompter", method, std::move(arguments)).text();
  }

  HostFunctions call_;
};

class HostParser : public Parser {
 public:
  explicit HostParser(HostFunctions call) : call_(std::move(call)) {}

  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override {
    return statesFrom(parse("parseGenerateAnswer", state, texts, report, Value::array()));
  }
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override {
    return statesFrom(parse("parseAggregationAnswer", states, texts, report, Value::array()));
  }
  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override {
    return parse("parseImproveAnswer", state, texts, report, state).object();
  }
  bool parseValidationAnswer(const State& state, const Texts& texts, Report& report) const override {
    return parse("parseValidationAnswer", state, texts, report, false).flag();
  }
  std::vector<double> parseScoreAnswer(const States& states, const Texts& texts, Report& report) const override {
    return parse("parseScoreAnswer", states, texts, report, Value::array(Value::Array(states.size(), 0))).numbers();
  }

 private:
  /// A parser that returns nothing has found no answer.
  Field parse(const char* method, const Value& asked, const Texts& texts, Report& report, const Value& fallback) const {
    const Field result = call_("parser", method, {asked, Value::arrayOf(texts)});
    if (!result.present()) report.notes.push_back({"no_answer", "The reply holds no answer."});
    return result.orElse(fallback);
  }

  HostFunctions call_;
};

Selection selectionFrom(const Field& picks, const States& given) {
  Selection selection;
  for (const Field& pick : picks.items()) {
    selection.states.push_back(pick.value().isNumber() ? given[pick.integer(0, given.size() - 1)] : pick.object());
  }
  return selection;
}

}  // namespace

std::shared_ptr<const Task> planAnyTask(const Value& problem) {
  if (auto task = planTask(problem)) return task;
  const Value plan = callHost(Value::array({problem["task"], "plan", "", Value::array({problem})}));
  if (plan.isNull()) return nullptr;

  const HostFunctions call{plan["task"]};
  auto task = std::make_shared<Task>();
  task->start = Field(plan["start"], "The first state").object();
  task->graph = problem.has("graph") ? problem["graph"] : plan["graph"];
  task->prompter = std::make_shared<HostPrompter>(call);
  task->parser = std::make_shared<HostParser>(call);
  task->missingPrompts = Field(plan["missingPrompts"], "plan").texts();
  for (const Value& name : plan["scorers"].items()) {
    task->scorers[name.text()] = [call, name](const States& states) {
      return call("scorers", name.text(), {Value(states)}).numbers();
    };
  }
  for (const Value& name : plan["checks"].items()) {
    task->checks[name.text()] = [call, name](const States& states) -> std::optional<Verdict> {
      const Value verdict = call("checks", name.text(), {Value(states)}).value();
      return verdict.isNull() ? std::nullopt : std::optional(Verdict{verdict["ok"].flag(), verdict["message"].text()});
    };
  }
  for (const Value& name : plan["selectors"].items()) {
    task->selectors[name.text()] = [call, name](const States& states) {
      return selectionFrom(call("selectors", name.text(), {Value(states)}), states);
    };
  }
  task->conclude = [call](const States& states) {
    if (states.empty()) return Conclusion{{}, {}, {{"no_answer", "No thought reached the end of the graph."}}, false};
    return Conclusion{call("answer", "answer", {Value(states)}).value()};
  };
  return task;
}

}  // namespace thoughtgraph::bridge
