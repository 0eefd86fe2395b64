#pragma once

#include "items.h"
#include "rounds.h"

namespace thoughtgraph::ranking {

/// The first `top` of the `given` items, and what is doubtful about their order.
Conclusion conclude(const Items& items, const Value& given, size_t top, const Standing& standing);

}  // namespace thoughtgraph::ranking
