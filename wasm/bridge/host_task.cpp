#include "host_task.h"

#include "../../src/tasks/runs.h"
#include "../../src/tasks/shared/step_reading.h"
#include "bridge.h"

namespace thoughtgraph::bridge {
namespace {

/// Calls one function of the task that JavaScript has defined for the run at hand.
Field call(const char* kind, const std::string& name, Value::Array arguments) {
  return {callHost(Value::array({kind, name, std::move(arguments)})), "what " + name + " returned", "task_error"};
}

States statesFrom(const Field& states) {
  States read;
  for (const Field& state : states.items()) read.push_back(state.object());
  return read;
}

class HostPrompter : public Prompter {
 public:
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
  static std::string prompt(const char* method, Value::Array arguments) {
    return call("prompter", method, std::move(arguments)).text();
  }
};

class HostParser : public Parser {
 public:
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
    if (texts.size() == 1) report.reason = reasonIn(texts[0]);
    return parse("parseValidationAnswer", state, texts, report, false).flag();
  }
  std::vector<double> parseScoreAnswer(const States& states, const Texts& texts, Report& report) const override {
    return parse("parseScoreAnswer", states, texts, report, Value::array(Value::Array(states.size(), 0))).numbers();
  }

 private:
  /// A parser that returns nothing has found no answer.
  static Field parse(const char* method, const Value& asked, const Texts& texts, Report& report,
                     const Value& fallback) {
    const Field result = call("parser", method, {asked, Value::arrayOf(texts)});
    if (!result.present()) report.notes.push_back({"no_answer", "The reply holds no answer."});
    return result.orElse(fallback);
  }
};

StepRequest requestFrom(const Field& request) {
  if (request.value().isString()) return {request.text()};
  if (!request.value().isObject()) request.expected("a prompt, or an object with `prompt`");
  request.allowOnly({"prompt", "schema", "role"});
  const bool forJudge = request["role"].present() && !request["role"].oneOf({"judge"}).empty();
  return {request["prompt"].text(), request["schema"].present() ? request["schema"].object() : Value(), forJudge};
}

/// A step may give a verdict as a check does, one rating as a number, and one state without an array.
Value inUsualForm(const Field& result, Purpose purpose, const std::string& reply) {
  const Value& value = result.value();
  if (purpose == Purpose::Score) return value.isArray() ? value : Value::array({value});
  if (purpose != Purpose::Validate) return value.isArray() ? statesFrom(result) : States{result.object()};
  if (value.isObject()) {
    return Value::object({{"verdict", result["verdict"].oneOf({"yes", "no", "unknown"})},
                          {"reason", result["reason"].orElse("").text()}});
  }
  if (value.isString()) return Value::object({{"verdict", "no"}, {"reason", value}});
  return Value::object({{"verdict", result.flag() ? "yes" : "no"}, {"reason", reasonIn(reply)}});
}

/// For a step without `read`.
Value readByDefault(const StepInput& input, const StepReply& reply, Report& report) {
  if (asksJudge(input.purpose)) return readOpinion(input, reply, report);
  const auto answer =
      filed(reply.schema.isNull()
                ? readTagged(reply.text, "Answer").map([](std::string& text) { return Value(std::move(text)); })
                : readSchema(reply.text, reply.schema),
            report);
  if (!answer) return Value::array();
  return States{answer->isObject() ? *answer : Value::object({{"current", *answer}})};
}

Value readInHost(const std::string& name, const StepInput& input, const StepReply& reply, Report& report) {
  const auto value = reply.schema.isNull() ? Value() : filed(readSchema(reply.text, reply.schema), report);
  if (!value) return {};
  const Value read = call("read", name, {Value(input.states), reply.text, *value}).value();
  for (Note& note : notesFrom(read["notes"])) report.notes.push_back(std::move(note));
  if (read.has("result")) return inUsualForm({read["result"], "what " + name + " read"}, input.purpose, reply.text);
  report.notes.push_back({"no_answer", "The reply holds no answer."});
  return {};
}

NamedStep hostStep(const std::string& name, bool reads) {
  return {[name, reads](const StepInput& input) {
            return withShapeInWords(requestFrom(call("request", name, {Value(input.states), input.branches})),
                                    input.purpose, reads);
          },
          [name, reads](const StepInput& input, const StepReply& reply, Report& report) {
            return reads ? readInHost(name, input, reply, report) : readByDefault(input, reply, report);
          }};
}

Conclusion conclude(const States& states) {
  if (states.empty()) return {{}, {}, {{"no_answer", "No thought reached the end of the graph."}}, false};
  const Value made = call("conclude", "answer", {Value(states)}).value();
  Conclusion conclusion{made["answer"], made["evidence"]};
  for (const Field& note : Field(made["notes"], "what notes returned", "task_error").orElse(Value::array()).items()) {
    conclusion.notes.push_back({note["code"].text(), note["message"].text()});
    conclusion.complete &= !note["incomplete"].orElse(false).flag();
  }
  return conclusion;
}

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
  const Value plan = call("plan", problem["task"].text(), {problem}).value();
  if (plan.isNull()) return nullptr;

  auto task = std::make_shared<Task>();
  task->start = Field(plan["start"], "The first state").object();
  task->graph = problem.has("graph") ? problem["graph"] : plan["graph"];
  task->prompter = std::make_shared<HostPrompter>();
  task->parser = std::make_shared<HostParser>();
  task->missingPrompts = Field(plan["missingPrompts"], "plan").texts();
  for (const Value& step : plan["steps"].items()) {
    task->steps[step["name"].text()] = hostStep(step["name"].text(), step["reads"].flag());
  }
  for (const Value& name : plan["scorers"].items()) {
    task->scorers[name.text()] = [name](const States& states) {
      return call("scorers", name.text(), {Value(states)}).numbers();
    };
  }
  for (const Value& name : plan["checks"].items()) {
    task->checks[name.text()] = [name](const States& states) -> std::optional<Verdict> {
      const Value verdict = call("checks", name.text(), {Value(states)}).value();
      return verdict.isNull() ? std::nullopt : std::optional(Verdict{verdict["ok"].flag(), verdict["message"].text()});
    };
  }
  for (const Value& name : plan["selectors"].items()) {
    task->selectors[name.text()] = [name](const States& states) {
      return selectionFrom(call("selectors", name.text(), {Value(states)}), states);
    };
  }
  task->conclude = conclude;
  return task;
}

}  // namespace thoughtgraph::bridge
