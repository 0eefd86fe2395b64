#pragma once

#include <cstddef>
#include <string>

#include "../../core/task.h"
#include "losses.h"

/// The coverage check, put into words for a model and for the user. docs/merging.md describes it.
namespace thoughtgraph::merging {

/// The comparison holds views of both values.
Comparison compare(const Value& documents, const Value& merged);

/// What to put right, in at most this many tokens of a prompt.
std::string feedbackOn(const Comparison& comparison, const Losses& losses, size_t tokens);

/// The merge as an answer, with its evidence and notes.
Conclusion concludeMerge(const Value& documents, const Value& merged);

}  // namespace thoughtgraph::merging
