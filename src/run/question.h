#pragma once

#include <functional>
#include <optional>
#include <string>

#include "evaluation.h"

namespace thoughtgraph {

/// Nothing for a reply that can be used, or else the reason why not.
using Fault = std::optional<std::string>;

/// A prompt to be sampled. If no sample can be used, it is asked again with the reason, a bounded number of times.
struct Question {
  const Unit* unit = nullptr;
  std::string id;
  Purpose purpose = Purpose::Generate;
  size_t samples = 1;
  /// The states to prompt with.
  States states;
  /// Called for each reply. It calls `judged` once, perhaps after a check has been answered.
  std::function<void(Request&, std::function<void(Fault)> judged)> read;
  /// Called when no more replies will be asked for: with the last reason, if none could be used.
  std::function<void(Fault)> finish;
};

void ask(Evaluation& evaluation, Question question);

/// Reads a request's reply with `parse`, unless it failed, was cut off or was refused. Sets the request's notes and
/// span, and gives {"value": …}, or {"fault": "…"} with "unparsed" if the parser did not get through the reply; or
/// null, as Evaluation::call does.
using Parse = std::function<Value(const Parser&, const Texts&, Report&)>;
const Value* readReply(Evaluation& evaluation, Request& request, const Parse& parse);

/// Runs the named check, at once or as a request.
void verify(Evaluation& evaluation, const Unit& unit, const std::string& id, const States& states,
            const std::function<void(const Verdict&)>& then);

}  // namespace thoughtgraph
