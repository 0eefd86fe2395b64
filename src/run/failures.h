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

/// The failures that a model's new thought inherits. A parent's own failed check is left out, since the reply may have
/// fixed it; an undecided check is passed on.
std::shared_ptr<const Failures> inheritedByReply(const Entries& parents);

/// The failures that a thought built by code inherits: all of its parents', their own failed checks included.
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
