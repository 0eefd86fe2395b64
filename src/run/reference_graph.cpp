#include "reference_graph.h"

#include <algorithm>

#include "../core/json.h"
#include "../core/limits.h"
#include "evaluation.h"
#include "saved_run.h"

namespace thoughtgraph {
namespace {

constexpr std::string_view kGroundTruth = "ground_truth_evaluator";

/// Two arrays, if any thought has the mark: whether each has it, and its value.
template <typename Mark>
void addMarks(Value::Object& members, const Entries& entries, std::optional<Mark> Entry::* mark, const char* hasKey,
              const char* valueKey) {
  Value::Array has;
  Value::Array values;
  for (const Entry& entry : entries) {
    has.emplace_back((entry.*mark).has_value());
    values.emplace_back((entry.*mark).value_or(Mark()));
  }
  if (std::ranges::none_of(has, &Value::flag)) return;
  members.emplace_back(hasKey, std::move(has));
  members.emplace_back(valueKey, std::move(values));
}

Value entryFor(const Step& step) {
  const Operation operation = step.node->operation;
  const Entries entries = Flows::arrived(step.output);
  Value::Object members{{"operation", operation == Operation::GroundTruth ? kGroundTruth : nameOf(operation)},
                        {"thoughts", statesOf(entries)}};
  addMarks(members, entries, &Entry::score, "scored", "scores");
  addMarks(members, entries, &Entry::valid, "validated", "validity");
  addMarks(members, entries, &Entry::solved, "compared_to_ground_truth", "problem_solved");
  return members;
}

void addThoughts(Value::Array& thoughts, const Field& entry, size_t place) {
  const std::string name = entry["operation"].text();
  const std::string step = std::to_string(place + 1) + "-" + name;
  const std::vector<Field> states = entry["thoughts"].items();
  for (size_t i = 0; i < states.size(); ++i) {
    Value::Object thought{{"id", step + "#" + std::to_string(i)},
                          {"step", step},
                          {"operation", name == kGroundTruth ? "ground_truth" : name},
                          {"parents", Value::array()},
                          {"status", "kept"},
                          {"kept", true},
                          {"state", states[i].object()},
                          {"notes", Value::array()}};
    const auto copyMark = [&](const char* hasKey, const char* valueKey, const char* key,
                              bool (Value::*isType)() const) {
      const Value::Array& has = entry.value()[hasKey].items();
      const Value::Array& values = entry.value()[valueKey].items();
      if (i < has.size() && i < values.size() && has[i].flag() && (values[i].*isType)())
        thought.emplace_back(key, values[i]);
    };
    copyMark("scored", "scores", "score", &Value::isNumber);
    copyMark("validated", "validity", "valid", &Value::isBool);
    copyMark("compared_to_ground_truth", "problem_solved", "solved", &Value::isBool);
    thoughts.emplace_back(std::move(thought));
  }
}

}  // namespace

std::string exportReferenceGraph(const Run& run) {
  std::vector<const Step*> steps;
  for (const Step& step : run.evaluation().steps) {
    if (step.output && step.node->operation < Operation::Map) steps.push_back(&step);
  }
  stableSort(steps, [](const Step* a, const Step* b) { return naturallyBefore(a->order, b->order); });
  std::string out = "[\n";
  for (const Step* step : steps) {
    appendJson(out, entryFor(*step), JsonStyle::Spaced);
    out += ",\n";
    // This format repeats the input in every thought.
    if (out.size() > limits::kSavedRunBytes) limitExceeded("The exported graph is larger than the limit of 256 MB");
  }
  const Usage usage = run.result().usage;
  appendJson(
      out,
      Value::object(
          {{"prompt_tokens", usage.promptTokens}, {"completion_tokens", usage.completionTokens}, {"cost", usage.cost}}),
      JsonStyle::Spaced);
  return out + "\n]\n";
}

Value openReferenceGraph(std::string_view text) {
  const Field file(parseSavedJson(text), "The saved graph is damaged: graph", kDamagedRun);
  Value::Array thoughts;
  Usage usage;
  size_t operations = 0;
  for (const Field& entry : file.items()) {
    if (entry.object().has("prompt_tokens")) {
      usage = {0, entry["prompt_tokens"].number(), entry["completion_tokens"].number(),
               entry["cost"].orElse(0).number()};
    } else {
      addThoughts(thoughts, entry, operations++);
    }
  }
  if (operations == 0) file.fail("holds no operation");
  return Value::object({{"thoughts", thoughts}, {"usage", toValue(usage).without("replies")}});
}

}  // namespace thoughtgraph
