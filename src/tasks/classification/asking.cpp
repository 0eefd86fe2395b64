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

std::vector<std::string> shownTexts(const State& state, const Plan& plan) {
  std::vector<std::string> texts;
  for (const size_t place : shownPlaces(state, plan)) texts.push_back(plan.textOf(itemsOf(state, plan)[place]));
  return texts;
}

/// Each number is a required key, so that a server which enforces the schema leaves no item out. Given a list to fill,
/// a small model stops after one entry.
Value schemaFor(const Labels& labels, size_t count) {
  // OpenAI's limits on the choices of one property, and on those of a whole schema.
  constexpr size_t kMostChoices = 250;
  constexpr size_t kMostChoicesInAll = 1000;
  Value::Array choices = labels.names;
  if (!labels.isMultiple && labels.voteFor(kNoLabel).isBool()) choices.emplace_back(kNoLabel);
  Value vote = Value::object({{"type", "string"}});
  if (choices.size() <= std::min(kMostChoices, kMostChoicesInAll / count))
    vote = vote.with({{"enum", std::move(choices)}});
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

/// The order of the labels follows the state's `sample`.
std::string promptFor(const State& state, const Labels& labels, const std::string& question,
                      std::vector<std::string> items) {
  std::vector<std::string> lines;
  for (const size_t index : orderFor(state, labels.lines.size())) lines.push_back(labels.lines[index]);
  for (size_t i = 0; i < items.size(); ++i) items[i] = "[" + std::to_string(i + 1) + "] " + items[i];
  const std::string attempt = formatNumber(state["rounds"].number() + 1);
  return renderPrompt(
      "classification/label",
      {{"question", question},
       {"labels", join(lines, "\n")},
       {"items", join(items, "\n")},
       {"choice", std::string(promptWording(labels.isMultiple ? "classification/several" : "classification/one"))},
       {"again", state.has("ask") ? " " + renderPrompt("classification/again", {{"attempt", attempt}}) : ""},
       {"shape", shapeFor(items.size(), labels.isMultiple)}});
}

Value read(const State& state, const Plan& plan, const StepReply& reply, Report& report) {
  const Indices places = shownPlaces(state, plan);
  const std::vector<std::string> items = shownTexts(state, plan);
  const auto given =
      readAfterEcho(reply, report, [&](std::string_view text) { return readVotes(text, items, plan.labels); });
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
            const State& state = input.states.front();
            std::vector<std::string> items = shownTexts(state, *plan);
            Value& schema = (*schemas)[items.size()];
            if (schema.isNull()) schema = schemaFor(plan->labels, std::max<size_t>(items.size(), 1));
            return StepRequest{promptFor(state, plan->labels, plan->question, std::move(items)), schema};
          },
          [plan](const StepInput& input, const StepReply& reply, Report& report) {
            return read(input.states.front(), *plan, reply, report);
          }};
}

StepRequest labellingRequest(const Labels& labels, const std::string& question, const std::vector<std::string>& items) {
  return {promptFor(Value::object(), labels, question, items), schemaFor(labels, items.size())};
}

Value::Array votesIn(const State& state, const Plan& plan) {
  Value::Array votes = state["votes"].items();
  votes.resize(itemsOf(state, plan).size());
  return votes;
}

}  // namespace thoughtgraph::classification
