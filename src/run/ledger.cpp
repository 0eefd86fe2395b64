#include "ledger.h"

#include "../core/tokens.h"

namespace thoughtgraph {

Ledger::Exchange* Ledger::find(const std::string& id, const Value& prompt) {
  const auto found = exchanges.find(id);
  if (found == exchanges.end()) return nullptr;
  for (Exchange& exchange : found->second) {
    if (!exchange.replaced && exchange.prompt == prompt) return &exchange;
  }
  return nullptr;
}

Usage Ledger::usage() const {
  Usage usage;
  const void* lastPrompt = nullptr;
  double lastTokens = 0;
  // In a fixed order, since a sum of costs depends on it in the last digit.
  for (const auto* entry : inOrder(exchanges)) {
    for (const Exchange& exchange : entry->second) {
      const Reply& reply = exchange.reply;
      const bool wasPaidFor = !reply.failed || reply.completionTokens || reply.cost;
      if (exchange.isCheck || !wasPaidFor) continue;
      if (!reply.promptTokens && exchange.prompt.identity() != lastPrompt) {
        lastPrompt = exchange.prompt.identity();
        lastTokens = static_cast<double>(estimateTokens(exchange.prompt.text()));
      }
      ++usage.replies;
      usage.promptTokens += reply.promptTokens.value_or(lastTokens);
      usage.completionTokens +=
          reply.completionTokens ? *reply.completionTokens : static_cast<double>(estimateTokens(reply.text.text()));
      usage.cost += reply.cost.value_or(0);
      usage.estimated |= !reply.promptTokens || !reply.completionTokens;
    }
  }
  return usage;
}

}  // namespace thoughtgraph
