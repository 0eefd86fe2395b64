#pragma once

#include <string_view>

#include "../core/value.h"
#include "found.h"

namespace thoughtgraph {

/// An array of short strings: from a JSON array, the keys of a table of counts, a bulleted list, or one line.
Found<Value> readTerms(std::string_view text);

}  // namespace thoughtgraph
