#include "ledger.h"

#include <algorithm>

#include "../core/tokens.h"

namespace thoughtgraph {
namespace {

double completionTokensOf(const Reply& reply) {
  return reply.completionTokens ? *reply.completionTokens : static_cast<double>(estimateTokens(reply.text.text()));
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

bool Ledger::has(const std::string& id, const Exchange& exchange) const {
  const auto found = exchanges.find(id);
  return found != exchanges.end() && std::ranges::any_of(found->second, [&](const Exchange& own) {
           return own.prompt == exchange.prompt && toValue(own.reply) == toValue(exchange.reply);
         });
}

void Ledger::addCallsOf(const Ledger& other) {
  for (const auto* call : inOrder(other.calls)) {
    if (calls.insert(*call).second && onCall) onCall(call->first, call->second.output);
  }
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
      const double promptTokens = reply.promptTokens.value_or(lastTokens);
      const double completionTokens = completionTokensOf(reply);
      usage.promptTokens += promptTokens;
      usage.completionTokens += completionTokens;
      usage.cost += reply.cost.value_or(0);
      if (!reply.cost) {
        ++usage.unpriced.replies;
        usage.unpriced.promptTokens += promptTokens;
        usage.unpriced.completionTokens += completionTokens;
      }
      usage.estimated |= !reply.promptTokens || !reply.completionTokens;
    }
  }
  return usage;
}

Ledger::LongestReplies Ledger::longestReplies() const {
  LongestReplies longest;
  for (const auto& [id, all] : exchanges) {
    for (const Exchange& exchange : all) {
      const Reply& reply = exchange.reply;
      if (exchange.isCheck || reply.failed || reply.refused || (reply.truncated && !exchange.replaced)) continue;
      double& most = reply.truncated ? longest.cutShort : longest.whole;
      most = std::max(most, completionTokensOf(reply));
    }
  }
  return longest;
}

}  // namespace thoughtgraph
