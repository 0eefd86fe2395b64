#include "control.h"

#include <algorithm>
#include <numeric>

#include "../../core/prompt.h"
#include "../../core/random.h"
#include "../../core/text.h"
#include "../shared/model_test.h"
#include "../shared/step_reading.h"
#include "asking.h"
#include "read_votes.h"

namespace thoughtgraph::classification {
namespace {

/// The label of each test item, by its index. There are as many as the first prompt has items.
Indices testLabels(const Plan& plan) {
  const size_t count = plan.parts.empty() ? 1 : plan.parts.front().size();
  Indices labels(std::max(count, plan.labels.names.size()));
  std::iota(labels.begin(), labels.end(), 0);
  Random(1).shuffle(labels);
  labels.resize(count);
  for (size_t& label : labels) label %= plan.labels.names.size();
  return labels;
}

std::vector<std::string> testItems(const Plan& plan) {
  std::vector<std::string> items;
  for (const size_t label : testLabels(plan)) {
    const std::string& name = plan.labels.names[label].text();
    const std::string reversed = testItem(name, true);
    // "Bank to card" in reverse is another label.
    const auto isTaken = [&](const Value& other) { return testItem(other.text(), false) == reversed; };
    items.push_back(testItem(name, std::ranges::none_of(plan.labels.names, isTaken)));
  }
  return items;
}

StepRequest request(const Plan& plan) {
  return labellingRequest(plan.labels, std::string(promptWording("classification/test")), testItems(plan));
}

Value read(const Plan& plan, const StepReply& reply, Report& report) {
  const Indices labels = testLabels(plan);
  const auto votes = readAfterEcho(
      reply, report, [&](std::string_view text) { return readVotes(text, testItems(plan), plan.labels); });
  if (!votes) return Value::array();
  size_t right = 0;
  size_t wrong = 0;
  for (size_t i = 0; i < labels.size(); ++i) {
    const Value& vote = votes->items()[i];
    const std::string item = testItem(plan.labels.names[labels[i]].text(), false);
    const auto isRight = [&](const Value& label) { return testItem(label.text(), false) == item; };
    if (!vote.isNull()) ++(isRight(vote) || std::ranges::any_of(vote.items(), isRight) ? right : wrong);
  }
  // An item without a label does no harm, since a real one is asked again.
  constexpr size_t kRightForEachWrong = 3;
  return Value::array(
      {Value::object({{"passed", right >= kRightForEachWrong * wrong}, {"right", right}, {"wrong", wrong}})});
}

}  // namespace

std::string testItem(std::string_view label, bool isReversed) {
  std::string spaced(label);
  std::ranges::replace(spaced, '_', ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(spaced, ' ')) words.emplace(isReversed ? words.begin() : words.end(), word);
  return renderPrompt("classification/test_item", {{"words", inlined(join(words, " "))}});
}

void addControl(Task& task, const std::shared_ptr<const Plan>& plan) {
  // The labels of a single prompt are soon read, and a test would double their cost.
  task.selectors["sample"] = [isTested = plan->parts.size() > 1](const States&) {
    return isTested ? Selection{{modelTest()}} : Selection();
  };
  task.steps["test"] = {
      [plan](const StepInput&) { return request(*plan); },
      [plan](const StepInput&, const StepReply& reply, Report& report) { return read(*plan, reply, report); }};
}

}  // namespace thoughtgraph::classification
