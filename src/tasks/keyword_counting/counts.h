#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../../core/value.h"

namespace thoughtgraph {

/// Reads `{"Peru": 2}`: an object whose values are all whole numbers, zero or more.
std::optional<Value> parseCounts(std::string_view text);

}  // namespace thoughtgraph
