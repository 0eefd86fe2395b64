#include "plan.h"

#include <algorithm>
#include <unordered_map>

#include "../../core/error.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../shared/rows.h"

namespace thoughtgraph::classification {
namespace {

constexpr size_t kUsualPartSize = 20;
/// An item's number in the prompt, and its entry in the reply, less the label.
constexpr size_t kEntryTokens = 14;
constexpr size_t kLeastItemTokens = 16;
/// With `multiple`, the labels of an item for which a reply has room.
constexpr size_t kUsualLabels = 3;

std::string questionIn(const Field& input, bool isMultiple) {
  std::string question = inlined(input["question"].orElse("").text());
  if (!question.empty()) return question;
  return isMultiple ? "Which labels apply?" : "Which label fits best?";
}

Indices firstOfEach(const std::vector<std::string>& texts) {
  std::unordered_map<std::string_view, size_t> known;
  Indices first;
  for (const std::string& text : texts) first.push_back(known.emplace(text, first.size()).first->second);
  return first;
}

}  // namespace

Plan::Plan(const Problem& problem)
    : labels(problem.input),
      question(questionIn(problem.input, labels.isMultiple)),
      samples(problem.mostSamples == kAnyCount ? 1 : problem.mostSamples),
      texts(shownItems(problem.input, kMostItems)),
      firstLike(firstOfEach(texts)) {
  const Field plan = problem.plan([&] { return make(problem); });
  saved = plan.value();
  mostItemTokens_ = plan["mostItemTokens"].integer(1, kAnyCount);
  for (const Field& part : plan["parts"].items()) {
    if (texts.empty() || part.items().empty()) part.fail("has no item of the input");
    Indices& items = parts.emplace_back();
    for (const Field& item : part.items()) items.push_back(item.integer(0, texts.size() - 1));
  }
  problem.requireWithinRequestLimit(parts.size(), samples);
}

Value Plan::make(const Problem& problem) const {
  size_t longestLabel = 0;
  for (const Value& name : labels.names) longestLabel = std::max(longestLabel, estimateTokens(name.text()));
  const size_t entry = kEntryTokens + ((longestLabel + 3) * (labels.isMultiple ? kUsualLabels : 1));
  const size_t fixed = estimateTokens(join(labels.lines, "\n")) + estimateTokens(question);
  size_t room = problem.roomBeside("classification/label");
  if (room < fixed + entry + kLeastItemTokens) {
    limitExceeded("The labels and the question take about " + counted(fixed, "token") +
                  ", and leave no room for an item in options.contextTokens, which is " +
                  std::to_string(problem.contextTokens));
  }
  room -= fixed;

  std::vector<Value::Array> runs;
  size_t used = 0;
  for (size_t item = 0; item < texts.size(); ++item) {
    if (firstLike[item] != item || texts[item].empty()) continue;
    const size_t tokens = estimateTokens(texts[item]) + entry;
    if (runs.empty() || runs.back().size() == problem.partSize.value_or(kUsualPartSize) || used + tokens > room) {
      runs.emplace_back();
      used = 0;
    }
    runs.back().emplace_back(item);
    used += tokens;
  }
  return Value::object({{"mostItemTokens", room - entry}, {"parts", Value::arrayOf(runs)}});
}

bool Plan::isShortened(size_t item) const {
  return texts[item].size() > mostItemTokens_ && estimateTokens(texts[item]) > mostItemTokens_;
}

std::string Plan::textOf(size_t item) const {
  return isShortened(item) ? startWithin(texts[item], mostItemTokens_, estimateTokens) : texts[item];
}

}  // namespace thoughtgraph::classification
