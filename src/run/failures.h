#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "evaluation.h"

/// Which failed and undecided checks keep a run from ending `done`. A failed draft that another has replaced does not;
/// a failed row that is part of the answer does.
namespace thoughtgraph {

/// The entry with the verdict of a node's check or judge.
Entry marked(Entry entry, const Node& checker, const Verdict& verdict);

/// What a thought inherits if the model makes it from these. Not a failure of their own, which it may well mend.
std::shared_ptr<const Failures> inheritedByReply(const Entries& parents);

/// What it inherits if code has built these into it.
std::shared_ptr<const Failures> inheritedByCode(const Entries& parents);

/// `states`, and which of them are in doubt if any is: all that the result of `withoutFailures` depends on.
Value withMarks(const States& states, const Entries& entries);

/// What `code` gives without the entries that are in doubt: null if it then gives nothing, and no value if none is in
/// doubt. Only the task's code knows if it takes the first of some rivals or joins them all, so this asks it.
std::optional<Value> withoutFailures(const Entries& entries, const std::function<Value(const States&)>& code);

/// Whether one of `others` is another sample of the same prompt, and has the verdict or rating that this one lacks.
bool hasStandIn(const Entry& entry, std::span<const Entry> others);

/// Notes as a loss that these thoughts, by their ids, should have had a rating.
void reportUnrated(Evaluation& evaluation, const std::string& step, const std::vector<std::string>& ids);

/// Notes each failure as a loss.
void reportFailures(Evaluation& evaluation, const std::string& step, const Failures& failures);

}  // namespace thoughtgraph
