#include "records.h"

#include "../core/json.h"
#include "../core/limits.h"
#include "../core/text.h"
#include "../core/unicode.h"

namespace thoughtgraph {
namespace {

std::optional<double> amountOf(const Field& usage, std::string_view key) {
  if (!usage.value().has(key)) return std::nullopt;
  if (usage[key].number() < 0) usage[key].expected("zero or more");
  return usage[key].number();
}

}  // namespace

Reply replyFrom(const Field& reply) {
  Reply read;
  if (reply.value().isString()) {
    read.text = reply.value();
  } else {
    if (!reply.value().isObject()) reply.expected("a string, or an object with `text`");
    const auto flag = [&](std::string_view key) { return reply.value().has(key) && reply[key].flag(); };
    reply["text"].text();
    read = {reply.value()["text"], flag("truncated") || flag("promptCut"), flag("refused"), flag("failed")};
    read.promptCut = flag("promptCut");
    if (const Field usage = reply["usage"]; usage.present()) {
      usage.object();
      read.promptTokens = amountOf(usage, "promptTokens");
      read.completionTokens = amountOf(usage, "completionTokens");
      read.cost = amountOf(usage, "cost");
      read.expectedCost = amountOf(usage, "expectedCost");
    }
  }
  // Saving replaces invalid UTF-8, so replace it now: a reopened run must parse the same text.
  if (read.text.text().size() <= limits::kReplyBytes) {
    if (std::string valid = validUtf8(read.text.text()); valid != read.text.text()) read.text = std::move(valid);
  }
  return read;
}

Value toValue(const Reply& reply) {
  Value::Object members{{"text", reply.text}};
  if (reply.truncated) members.emplace_back("truncated", true);
  if (reply.refused) members.emplace_back("refused", true);
  if (reply.failed) members.emplace_back("failed", true);
  if (reply.promptCut) members.emplace_back("promptCut", true);
  Value::Object usage;
  if (reply.promptTokens) usage.emplace_back("promptTokens", *reply.promptTokens);
  if (reply.completionTokens) usage.emplace_back("completionTokens", *reply.completionTokens);
  if (reply.cost) usage.emplace_back("cost", *reply.cost);
  if (reply.expectedCost) usage.emplace_back("expectedCost", *reply.expectedCost);
  if (!usage.empty()) members.emplace_back("usage", std::move(usage));
  return members;
}

std::string Place::label() const {
  return (isControl ? "control" : "") + index + (round == 0 ? "" : "~" + std::to_string(round));
}

Value Place::level(const Node& node) const {
  Value::Object level{{"node", node.id}, {"operation", nameOf(node.operation)}};
  if (!index.empty()) {
    Value::Array indices;
    for (const std::string_view digits : split(index, '.')) indices.emplace_back(parseNumber(digits).value_or(0));
    level.emplace_back("index", std::move(indices));
  }
  if (round > 0) level.emplace_back("round", round);
  if (isControl) level.emplace_back("control", true);
  return level;
}

Value toValue(const Usage& usage) {
  Value::Object members{{"replies", usage.replies},
                        {"promptTokens", usage.promptTokens},
                        {"completionTokens", usage.completionTokens},
                        {"cost", usage.cost}};
  if (usage.estimated) members.emplace_back("estimated", true);
  if (usage.unpriced > 0 && usage.unpriced < usage.replies) members.emplace_back("unpriced", usage.unpriced);
  return members;
}

}  // namespace thoughtgraph
