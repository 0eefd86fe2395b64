#pragma once

#include <functional>
#include <optional>
#include <string>

#include "evaluation.h"

namespace thoughtgraph {

/// Nothing for a reply that can be used, or else the reason why not.
using Fault = std::optional<std::string>;

/// A step's prompt, to be sampled. If no sample can be used, it is asked again with the reason, a bounded number of
/// times.
struct Question {
  const Unit* unit = nullptr;
  std::string id;
  Purpose purpose = Purpose::Generate;
  size_t samples = 1;
  /// The states to prompt with.
  States states;
  /// Checks or completes what the step read from one reply, before that goes into the ledger.
  std::function<Value(const Value& read, Report&)> shape;
  /// Called for each reply with its reading: {"value": …}, or {"fault": "…"} with "unparsed" if the step did not get
  /// through the reply. It calls `judged` once, perhaps after a check has been answered.
  std::function<void(const Request&, const Value& reading, std::function<void(Fault)> judged)> use;
  /// Called when no more replies will be asked for: with the last reason, if none could be used.
  std::function<void(Fault)> finish;
};

void ask(Evaluation& evaluation, Question question);

/// The step that a node uses for a purpose.
NamedStep stepOf(const Task& task, const Node& node, Purpose purpose);

/// Runs the named check, at once or as a request.
void verify(Evaluation& evaluation, const Unit& unit, const std::string& id, const States& states,
            const std::function<void(const Verdict&)>& then);

}  // namespace thoughtgraph
