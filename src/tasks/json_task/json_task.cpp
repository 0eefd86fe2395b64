#include "json_task.h"

#include <algorithm>
#include <memory>

#include "../../core/error.h"
#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../graph/graph.h"
#include "../../graph/shapes.h"
#include "../../reading/by_name.h"
#include "../shared/step_reading.h"

namespace thoughtgraph {
namespace {

using Names = std::vector<std::string>;

Names promptNames() { return {"generate", "aggregate", "improve", "score", "validate"}; }

Value usualReader() { return Value::object({{"reader", "tagged"}, {"tag", "Answer"}}); }

void addOnce(Names& names, std::string name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(std::move(name));
}

/// The tags that a prompt uses, which a user's text must not be able to close.
void addTags(Names& tags, std::string_view prompt) {
  const std::vector<std::string_view> pieces = split(prompt, '<');
  for (size_t i = 1; i < pieces.size(); ++i) {
    const std::string tag = lowercase({pieces[i].begin(), std::ranges::find_if_not(pieces[i], isLetter)});
    if (!tag.empty()) addOnce(tags, tag);
  }
}

/// The wording of each prompt and step.
Names wordingsOf(const Value& definition) {
  Names wordings;
  for (const auto& [name, prompt] : definition["prompts"].members()) wordings.push_back(prompt.text());
  for (const auto& [name, step] : definition["steps"].members()) wordings.push_back(step["prompt"].text());
  return wordings;
}

Names blanksIn(std::string_view wording) {
  Names blanks;
  fillBlanks(wording, [&](std::string_view blank) {
    blanks.emplace_back(blank);
    return std::string();
  });
  return blanks;
}

/// What all the prompts of one problem share.
struct Context {
  Names tags;
  Value feedback;  ///< the input's own key of that name, which then keeps the blank {{feedback}}
};

/// A prompt with blanks, and a stock reader.
class TemplateStep {
 public:
  /// `isPrompt`: it is one of `prompts`, which say themselves how to give a verdict.
  TemplateStep(const Field& prompt, const Field& read, const Field& into, Context context, bool isPrompt)
      : wording_(prompt.text()),
        read_(read.orElse(usualReader())),
        options_(read_.object().without("reader").without("many"), read_.name()),
        many_(read_["many"].orElse(false).flag()),
        into_(into.orElse("current").text()),
        context_(std::move(context)),
        isPrompt_(isPrompt) {
    if (trim(wording_).empty()) prompt.fail("is empty");
    readByName(read_["reader"], "", options_);
  }

  StepRequest request(const StepInput& input) const {
    std::string prompt = fillBlanks(wording_, [&](std::string_view blank) { return filling(blank, input); });
    const State& state = input.states.front();
    const Names blanks = blanksIn(wording_);
    const bool hasFault =
        input.purpose == Purpose::Improve && state.has("feedback") && state["feedback"] != context_.feedback;
    if (hasFault && (!context_.feedback.isNull() || std::ranges::find(blanks, "feedback") == blanks.end())) {
      prompt += "\n\nKnown fault: " + shown(state["feedback"]);
    }
    const bool hasSchema = !asksJudge(input.purpose) && read_["reader"].text() == "schema";
    return withShapeInWords({std::move(prompt), hasSchema ? options_["schema"].value() : Value()}, input.purpose,
                            isPrompt_);
  }

  Value read(const StepInput& input, const StepReply& reply, Report& report) const {
    if (asksJudge(input.purpose)) return readOpinion(input, reply, report);
    auto answer = filed(readByName(read_["reader"], reply.text, options_), report);
    if (!answer) return Value::array();
    if (answer->isString()) answer = unescapeTags(answer->text(), context_.tags);
    States states =
        many_ && input.purpose == Purpose::Generate && answer->isArray() ? answer->items() : States{*answer};
    for (State& state : states) state = Value::object({{into_, state}});
    return states;
  }

 private:
  std::string shown(const Value& value) const {
    return escapeTags(value.isString() || value.isNull() ? value.text() : toJson(value, JsonStyle::Spaced),
                      context_.tags);
  }

  std::string filling(std::string_view blank, const StepInput& input) const {
    if (blank == "branches" && input.purpose == Purpose::Generate) return std::to_string(input.branches);
    if (blank == "feedback" && !context_.feedback.isNull()) return shown(context_.feedback);
    if (blank != "candidates") return shown(input.states.front()[blank]);
    Names items;
    for (const State& state : input.states) {
      if (!isPrompt_ && !state.has("current"))
        invalidArgument("{{candidates}} needs answers in `current`, not in another `into`");
      const std::string tag = "Item" + std::to_string(items.size() + 1) + ">";
      items.push_back("<" + tag + "\n" + shown(state["current"]) + "\n</" + tag);
    }
    return join(items, "\n");
  }

  std::string wording_;
  Field read_;
  Field options_;
  bool many_;
  std::string into_;
  Context context_;
  bool isPrompt_;
};

NamedStep asNamedStep(TemplateStep given) {
  const auto step = std::make_shared<const TemplateStep>(std::move(given));
  return {[step](const StepInput& input) { return step->request(input); },
          [step](const StepInput& input, const StepReply& reply, Report& report) {
            return step->read(input, reply, report);
          }};
}

void addSteps(Task& task, const Field& definition, const Value& input) {
  Context context{{}, input["feedback"]};
  for (const std::string& wording : wordingsOf(definition.value())) addTags(context.tags, wording);
  const Field steps = definition["steps"].orElse(Value::object());
  const Field prompts =
      steps.object().members().empty() ? definition["prompts"] : definition["prompts"].orElse(Value::object());
  prompts.allowOnly(promptNames());
  if (definition["read"].present() && !definition["prompts"].present())
    definition["read"].fail("is for `prompts`; each of the `steps` has its own");
  for (const std::string& name : promptNames()) {
    if (prompts[name].present())
      task.steps[name] = asNamedStep({prompts[name], definition["read"], {{}, "into"}, context, true});
  }
  for (const auto& [name, value] : steps.object().members()) {
    const Field step = steps[name];
    step.allowOnly({"prompt", "schema", "read", "many", "into"});
    if (task.steps.contains(name)) step.fail("has the name of one of the prompts");
    if (value.has("schema") && value.has("read")) step.fail("has both `schema` and `read`; it takes one of them");
    Field read = step["read"].orElse(usualReader());
    if (value.has("schema"))
      read = {Value::object({{"reader", "schema"}, {"schema", step["schema"].object()}}), step.name()};
    if (value.has("many")) read = {read.object().with({{"many", step["many"].flag()}}), read.name()};
    if (value["read"]["reader"].text() == "json") read.allowOnly({"reader", "many"});
    task.steps[name] = asNamedStep({step["prompt"], read, step["into"], context, false});
  }
}

/// Each list of cases becomes a selector, which lays them over the first thought to be judged.
void addControls(Task& task, const Field& controls) {
  for (const auto& [name, cases] : controls.object().members()) {
    for (const Field& each : controls[name].items()) each["expected"].flag();
    task.selectors[name] = [cases = cases](const States& states) {
      Selection made;
      for (const Value& each : cases.items()) made.states.push_back(states.front().with(each.members()));
      return made;
    };
  }
}

/// The reader "json" has no options. A note and no error, since saved runs hold their definition.
Notes notesOnIgnoredKeys(const Value& read) {
  Names keys;
  for (const auto& [key, value] : read.members()) {
    if (read["reader"].text() == "json" && key != "reader" && key != "many") keys.push_back("\"" + excerpt(key) + "\"");
  }
  if (keys.empty()) return {};
  return {{"key_ignored", "definition.read has " + listed(keys) +
                              ", which the reader \"json\" does not take. For a schema, use the reader \"schema\"."}};
}

/// With a score prompt the best of three, and with a validate prompt only an answer that the model accepts.
Value usualGraph(const Task& task) {
  Shapes graph;
  graph.add("answer", "generate", {{"samples", task.steps.contains("score") ? 3 : 1}});
  if (task.steps.contains("score")) graph.keepBest("answer");
  if (task.steps.contains("validate"))
    graph.add("check", "validate_and_improve", {{"tries", task.steps.contains("improve") ? 2 : 0}});
  return graph.build();
}

Task taskFor(const Field& definition, const Value& input) {
  definition.allowOnly({"name", "description", "prompts", "read", "steps", "controls", "evidence", "graph"});
  definition["name"].text();
  definition["description"].orElse("").text();

  Task task;
  addSteps(task, definition, input);
  addControls(task, definition["controls"].orElse(Value::object()));
  task.graph = definition["graph"].orElse(usualGraph(task)).value();
  task.conclude = [hasSteps = definition["steps"].present(), evidence = definition["evidence"].orElse("").text(),
                   notes = notesOnIgnoredKeys(definition.value()["read"])](const States& states) {
    if (hasSteps && !states.empty() && !states.front().has("current")) {
      return Conclusion{
          {}, {}, {{"no_answer", "No step put an answer in `current`. Leave `into` out of the last one."}}, false};
    }
    if (!states.empty())
      return Conclusion{states.front()["current"], evidence.empty() ? Value() : states.front()[evidence], notes};
    return Conclusion{{}, {}, {{"no_answer", "No thought reached the end of the graph."}}, false};
  };
  return task;
}

}  // namespace

Names checkJsonTask(const Field& definition) {
  const Task task = taskFor(definition, {});
  parseGraph(task.graph, {}, &task);
  Names given{"current", "feedback", "candidates", "branches"};
  for (const auto& [name, step] : definition.value()["steps"].members()) given.push_back(step["into"].text());
  Names keys;
  for (const std::string& wording : wordingsOf(definition.value())) {
    for (const std::string& blank : blanksIn(wording)) {
      if (std::ranges::find(given, blank) == given.end()) addOnce(keys, blank);
    }
  }
  return keys;
}

Task planJsonTask(const Field& definition, const Problem& problem) {
  problem.method.oneOf({"auto"});
  for (const std::string& key : checkJsonTask(definition)) {
    if (!problem.input[key].present()) problem.input[key].fail("is missing; a prompt has the blank {{" + key + "}}");
  }
  Task task = taskFor(definition, problem.input.value());
  task.start = problem.input.object();
  return task;
}

}  // namespace thoughtgraph
