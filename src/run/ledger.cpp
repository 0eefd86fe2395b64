#include "ledger.h"

#include <algorithm>

#include "../core/tokens.h"

namespace thoughtgraph {
namespace {

bool wasPaidFor(const Ledger::Exchange& exchange) {
  const Reply& reply = exchange.reply;
  return !exchange.isCheck && (!reply.failed || reply.completionTokens || reply.cost);
}

double completionTokensOf(const Reply& reply) {
  return reply.completionTokens ? *reply.completionTokens : static_cast<double>(estimateTokens(reply.text.text()));
}

/// The samples of a prompt come one after another, and it is counted once for them.
class PromptEstimates {
 public:
  double of(const Value& prompt) {
    if (prompt.identity() != last_) tokens_ = static_cast<double>(estimateTokens(prompt.text()));
    last_ = prompt.identity();
    return tokens_;
  }

 private:
  const void* last_ = nullptr;
  double tokens_ = 0;
};

const char* endingOf(const Ledger::Exchange& exchange, bool isAnswered) {
  const Reply& reply = exchange.reply;
  if (reply.failed || reply.refused || reply.promptCut) return "other";
  if (!reply.truncated) return "whole";
  return isAnswered ? "other" : "cutByBudget";
}

}  // namespace

Ledger::Exchange* Ledger::find(const std::string& id, const Value& prompt) {
  const auto found = exchanges.find(id);
  if (found == exchanges.end()) return nullptr;
  for (Exchange& exchange : found->second) {
    if (!exchange.replaced && exchange.prompt == prompt) return &exchange;
  }
  return nullptr;
}

void Ledger::addCallsOf(const Ledger& other) {
  for (const auto* call : inOrder(other.calls)) {
    if (calls.insert(*call).second && onCall) onCall(call->first, call->second.output);
  }
}

Usage Ledger::usage() const {
  Usage usage;
  PromptEstimates estimates;
  // In a fixed order, since a sum of costs depends on it in the last digit.
  for (const auto* entry : inOrder(exchanges)) {
    for (const Exchange& exchange : entry->second) {
      if (!wasPaidFor(exchange)) continue;
      const Reply& reply = exchange.reply;
      ++usage.replies;
      usage.promptTokens += reply.promptTokens ? *reply.promptTokens : estimates.of(exchange.prompt);
      usage.completionTokens += completionTokensOf(reply);
      usage.cost += reply.cost.value_or(0);
      usage.unpriced += reply.cost ? 0 : 1;
      usage.estimated |= !reply.promptTokens || !reply.completionTokens;
    }
  }
  return usage;
}

Value Ledger::paidReplies() const {
  const auto orNull = [](std::optional<double> amount) { return amount ? Value(*amount) : Value(); };
  Value::Array rows;
  PromptEstimates estimates;
  for (const auto* entry : inOrder(exchanges)) {
    const bool isAnswered = !std::ranges::all_of(entry->second, &Exchange::replaced);
    for (const Exchange& exchange : entry->second) {
      if (!wasPaidFor(exchange)) continue;
      const Reply& reply = exchange.reply;
      const double estimate = estimates.of(exchange.prompt);
      rows.push_back(Value::array({endingOf(exchange, isAnswered), estimate, reply.promptTokens.value_or(estimate),
                                   completionTokensOf(reply), orNull(reply.cost), orNull(reply.expectedCost)}));
    }
  }
  return rows;
}

}  // namespace thoughtgraph
