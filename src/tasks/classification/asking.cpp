#include "asking.h"

#include <algorithm>
#include <numeric>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/random.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../shared/step_reading.h"
#include "read_votes.h"

namespace thoughtgraph::classification {
namespace {

const Indices& itemsOf(const State& state, const Plan& plan) {
  return plan.parts[indexIn(state, "part", plan.parts.size())];
}

/// As given for the first sample, backwards for the second, and shuffled for the others.
Indices orderFor(const State& state, size_t count) {
  Indices order(count);
  std::iota(order.begin(), order.end(), 0);
  const auto sample = static_cast<uint64_t>(state["sample"].number());
  if (sample == 1) std::ranges::reverse(order);
  if (sample > 1) Random(sample).shuffle(order);
  return order;
}

/// The places in the part of the items that the state's prompt shows, in the prompt's order.
Indices shownPlaces(const State& state, const Plan& plan) {
  const size_t size = itemsOf(state, plan).size();
  if (!state.has("ask")) return orderFor(state, size);
  const std::vector<Field> asked = Field(state, "state")["ask"].items();
  Indices places = orderFor(state, asked.size());
  for (size_t& place : places) place = asked[place].integer(0, size - 1);
  return places;
}

Value schemaFor(const Labels& labels) {
  // Past this many choices, OpenAI limits their length.
  constexpr size_t kMostChoices = 250;
  Value label = Value::object({{"type", "string"}});
  if (labels.names.size() <= kMostChoices) label = label.with({{"enum", labels.names}});
  const Value::Member vote =
      labels.isMultiple ? Value::Member{"labels", arraySchema(label)} : Value::Member{"label", nullableSchema(label)};
  const Value entry = objectSchema({{"item", Value::object({{"type", "integer"}})}, vote});
  return objectSchema({{"items", arraySchema(entry)}});
}

std::string promptFor(const State& state, const Plan& plan) {
  std::vector<std::string> labels;
  for (const size_t index : orderFor(state, plan.labels.lines.size())) labels.push_back(plan.labels.lines[index]);
  std::vector<std::string> items;
  for (const size_t place : shownPlaces(state, plan))
    items.push_back("[" + std::to_string(items.size() + 1) + "] " + plan.textOf(itemsOf(state, plan)[place]));
  const std::string attempt = formatNumber(state["rounds"].number() + 1);
  const bool isMultiple = plan.labels.isMultiple;
  return renderPrompt(
      "classification/label",
      {{"question", plan.question},
       {"labels", join(labels, "\n")},
       {"items", join(items, "\n")},
       {"choice", std::string(promptWording(isMultiple ? "classification/several" : "classification/one"))},
       {"again", state.has("ask") ? " " + renderPrompt("classification/again", {{"attempt", attempt}}) : ""},
       {"count", std::to_string(items.size())},
       {"entry", isMultiple ? R"("labels": ["..."])" : R"("label": "...")"}});
}

Value read(const State& state, const Plan& plan, const StepReply& reply, Report& report) {
  const Indices places = shownPlaces(state, plan);
  const auto given =
      readAfterEcho(reply, report, [&](std::string_view text) { return readVotes(text, places.size(), plan.labels); });
  if (!given) return Value::array();
  Value::Array votes = votesIn(state, plan);
  for (size_t i = 0; i < places.size(); ++i) votes[places[i]] = given->items()[i];
  return Value::array({Value::object({{"votes", std::move(votes)}})});
}

}  // namespace

NamedStep labellingStep(const std::shared_ptr<const Plan>& plan) {
  return {[plan, schema = schemaFor(plan->labels)](const StepInput& input) {
            return StepRequest{promptFor(input.states.front(), *plan), schema};
          },
          [plan](const StepInput& input, const StepReply& reply, Report& report) {
            return read(input.states.front(), *plan, reply, report);
          }};
}

Value::Array votesIn(const State& state, const Plan& plan) {
  Value::Array votes = state["votes"].items();
  votes.resize(itemsOf(state, plan).size());
  return votes;
}

}  // namespace thoughtgraph::classification
