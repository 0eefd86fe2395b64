#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "../core/order.h"
#include "../core/text.h"
#include "records.h"

namespace thoughtgraph {

/// Everything in a run that the graph alone cannot give again: the replies, and what the task's code returned.
/// Going through the graph with a ledger rebuilds the run, which is how it is opened and how a reply is replaced.
struct Ledger {
  struct Exchange {
    Value prompt;
    Reply reply;
    bool isCheck = false;
    bool replaced = false;  ///< kept only because it was paid for: it was replaced, or came second, or was no answer
    bool used = false;      ///< whether the run as it now stands asked this
  };

  struct Call {
    Value output;
    std::optional<Value> input;  ///< unknown until a call that was read from a file is first used
    bool used = false;
  };

  /// By request id. An id has several after a replaced reply has changed its prompt.
  std::unordered_map<std::string, std::vector<Exchange>> exchanges;
  std::unordered_map<std::string, Call> calls;

  /// Is told of each call of the task's code, with its id and output.
  std::function<void(const std::string&, const Value&)> onCall;

  Exchange* find(const std::string& id, const Value& prompt);
  /// Adds those that it lacks.
  void addCallsOf(const Ledger& other);

  /// Of all replies, also those that are no longer used.
  Usage usage() const;

  /// What each reply that was paid for used, for a budget: see `PaidReply` in wasm/lib/budget.ts.
  Value paidReplies() const;
};

/// A map's entries in the natural order of their keys, which is the same whatever order they came in.
template <typename Map>
std::vector<const typename Map::value_type*> inOrder(const Map& map) {
  std::vector<const typename Map::value_type*> entries;
  entries.reserve(map.size());
  for (const auto& entry : map) entries.push_back(&entry);
  stableSort(entries, [](const auto* a, const auto* b) { return naturallyBefore(a->first, b->first); });
  return entries;
}

}  // namespace thoughtgraph
