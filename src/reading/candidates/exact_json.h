#pragma once

#include <optional>
#include <string_view>

#include "candidate.h"
#include "numerals.h"

namespace thoughtgraph::reading {

/// A reply that is one valid object or array and nothing else. It needs no cleaning and must get none, so the
/// candidate's span is in the reply itself.
std::optional<Candidate> exactJson(std::string_view reply, Numerals numerals);

}  // namespace thoughtgraph::reading
