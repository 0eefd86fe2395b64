#include "asking.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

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

/// Each number is a required key, so that a server which enforces the schema leaves no item out. Given a list to fill, a
/// small model stops after one entry.
Value schemaFor(const Labels& labels, size_t count) {
  // OpenAI's limits on the choices of one property, and on those of a whole schema.
  constexpr size_t kMostChoices = 250;
  constexpr size_t kMostChoicesInAll = 1000;
  Value::Array choices = labels.names;
  if (!labels.isMultiple && labels.voteFor(kNoLabel).isBool()) choices.emplace_back(kNoLabel);
  Value vote = Value::object({{"type", "string"}});
  if (choices.size() <= std::min(kMostChoices, kMostChoicesInAll / count)) vote = vote.with({{"enum", std::move(choices)}});
  if (labels.isMultiple) vote = arraySchema(vote);
  Value::Object properties;
  for (size_t number = 1; number <= count; ++number) properties.emplace_back(std::to_string(number), vote);
  return objectSchema(std::move(properties));
}

/// {"1": "...", "2": "...", ..., "20": "..."}
std::string shapeFor(size_t count, bool isMultiple) {
  std::vector<std::string> entries;
  for (size_t number = 1; number <= count; ++number) {
    if (number <= 2 || number == count) {
      entries.push_back("\"" + std::to_string(number) + (isMultiple ? R"(": [...])" : R"(": "...")"));
    } else if (number == 3) {
      entries.emplace_back("...");
    }
  }
  return "{" + join(entries, ", ") + "}";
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
       {"shape", shapeFor(items.size(), isMultiple)}});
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
  // By the number of items, so that requests share them.
  const auto schemas = std::make_shared<std::unordered_map<size_t, Value>>();
  return {[plan, schemas](const StepInput& input) {
            const size_t count = shownPlaces(input.states.front(), *plan).size();
            Value& schema = (*schemas)[count];
            if (schema.isNull()) schema = schemaFor(plan->labels, std::max<size_t>(count, 1));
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
