#include "json_task.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../graph/graph.h"
#include "../../graph/shapes.h"
#include "../../reading/by_name.h"
#include "../shared/task_parser.h"

namespace thoughtgraph {
namespace {

using Names = std::vector<std::string>;

Names promptNames() { return {"generate", "aggregate", "improve", "score", "validate"}; }

void addOnce(Names& names, std::string name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
}

/// The tags that the prompts use, which a user's text must not be able to close.
Names tagsOf(const Value& prompts) {
  Names tags;
  for (const auto& [name, prompt] : prompts.members()) {
    const std::vector<std::string_view> pieces = split(prompt.text(), '<');
    for (size_t i = 1; i < pieces.size(); ++i) {
      const std::string tag = lowercase({pieces[i].begin(), std::ranges::find_if_not(pieces[i], isLetter)});
      if (!tag.empty()) addOnce(tags, tag);
    }
  }
  return tags;
}

class TemplatePrompter : public Prompter {
 public:
  explicit TemplatePrompter(const Value& definition) : prompts_(definition["prompts"]), tags_(tagsOf(prompts_)) {}

  std::string generatePrompt(int branches, const State& state) const override {
    return filled("generate", {state.with({{"branches", branches}})});
  }
  std::string aggregationPrompt(const States& states) const override { return filled("aggregate", states); }
  std::string improvePrompt(const State& state) const override { return filled("improve", {state}); }
  std::string validationPrompt(const State& state) const override { return filled("validate", {state}); }
  std::string scorePrompt(const States& states) const override { return filled("score", states); }

 private:
  std::string shown(const Value& value) const {
    return escapeTags(value.isString() || value.isNull() ? value.text() : toJson(value, JsonStyle::Spaced), tags_);
  }

  std::string filled(const char* prompt, const States& states) const {
    return fillBlanks(prompts_[prompt].text(), [&](std::string_view blank) {
      if (blank != "candidates") return shown(states.front()[blank]);
      Names items;
      for (const State& state : states) {
        const std::string tag = "Item" + std::to_string(items.size() + 1) + ">";
        items.push_back("<" + tag + "\n" + shown(state["current"]) + "\n</" + tag);
      }
      return join(items, "\n");
    });
  }

  Value prompts_;
  Names tags_;
};

class StockParser : public TaskParser {
 public:
  explicit StockParser(const Field& definition)
      : read_(definition["read"].orElse(Value::object({{"reader", "tagged"}, {"tag", "Answer"}}))),
        options_(read_.object().without("reader").without("many"), read_.name()),
        many_(read_["many"].orElse(false).flag()),
        tags_(tagsOf(definition.value()["prompts"])) {
    readByName(read_["reader"], "", options_);
  }

  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override {
    const auto answer = answerIn(texts, report);
    States states;
    if (!answer) return states;
    for (const Value& each : many_ && answer->isArray() ? answer->items() : States{*answer})
      states.push_back(state.with({{"current", each}}));
    return states;
  }

  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override {
    return {parseImproveAnswer(states.front(), texts, report)};
  }

  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override {
    return state.with({{"current", answerIn(texts, report).value_or("")}});
  }

 private:
  std::optional<Value> answerIn(const Texts& texts, Report& report) const {
    requireOneText(texts);
    auto answer =
        read(texts, 0, report, [&](std::string_view reply) { return readByName(read_["reader"], reply, options_); });
    return answer && answer->isString() ? unescapeTags(answer->text(), tags_) : answer;
  }

  Field read_;
  Field options_;
  bool many_;
  Names tags_;
};

/// With a score prompt the best of three, and with a validate prompt only an answer that the model accepts.
Value usualGraph(const Value& prompts) {
  Shapes graph;
  graph.add("answer", "generate", {{"samples", prompts.has("score") ? 3 : 1}});
  if (prompts.has("score")) graph.keepBest("answer");
  if (prompts.has("validate")) graph.add("check", "validate_and_improve", {{"tries", prompts.has("improve") ? 2 : 0}});
  return graph.build();
}

Task taskWithoutInput(const Field& definition) {
  definition.allowOnly({"name", "description", "prompts", "read", "graph"});
  definition["name"].text();
  definition["description"].orElse("").text();
  const Field prompts = definition["prompts"];
  prompts.allowOnly(promptNames());

  Task task;
  for (const std::string& name : promptNames()) {
    if (!prompts[name].present()) {
      task.missingPrompts.push_back(name);
    } else if (trim(prompts[name].text()).empty()) {
      prompts[name].fail("is empty");
    }
  }
  task.prompter = std::make_shared<TemplatePrompter>(definition.value());
  task.parser = std::make_shared<StockParser>(definition);
  task.graph = definition["graph"].orElse(usualGraph(prompts.value())).value();
  task.conclude = [](const States& states) {
    if (!states.empty()) return Conclusion{states.front()["current"]};
    return Conclusion{{}, {}, {{"no_answer", "No thought reached the end of the graph."}}, false};
  };
  return task;
}

}  // namespace

Names checkJsonTask(const Field& definition) {
  const Task task = taskWithoutInput(definition);
  parseGraph(task.graph, {}, &task);
  Names keys;
  for (const auto& [name, prompt] : definition.value()["prompts"].members()) {
    fillBlanks(prompt.text(), [&](std::string_view blank) {
      if (blank != "current" && blank != "feedback" && blank != "candidates" && blank != "branches")
        addOnce(keys, std::string(blank));
      return std::string();
    });
  }
  return keys;
}

Task planJsonTask(const Field& definition, const Problem& problem) {
  problem.method.oneOf({"auto"});
  for (const std::string& key : checkJsonTask(definition)) {
    if (!problem.input[key].present()) problem.input[key].fail("is missing; a prompt has the blank {{" + key + "}}");
  }
  Task task = taskWithoutInput(definition);
  task.start = problem.input.object();
  return task;
}

}  // namespace thoughtgraph
