#pragma once

#include <memory>

#include "plan.h"

/// Reading one part of a document, in the rounds of shared/rounds.h.
///
/// A part's state has `document` and `part`. After a round it has `readings`, each with a `span` and what was `found`
/// there; and `rest`, the *asks* for the next round. An ask has a `span`. If that has been read, but with faults, the
/// ask also has those `faults` in words, the `fields` to ask for, and which `attempt` it is.
namespace thoughtgraph::extraction {

/// Adds the step "read", and the selectors and the check that the rounds need.
void addReadingRounds(Task& task, const std::shared_ptr<const Plan>& plan, size_t tries);

/// The stretches of the state's part that have had no usable reply.
std::vector<Span> unreadIn(const State& part, const Plan& plan);

}  // namespace thoughtgraph::extraction
