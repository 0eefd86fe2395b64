#pragma once

#include <string_view>

#include "../core/field.h"
#include "found.h"

namespace thoughtgraph {

/// Runs the reader that `reader` names, for bindings and for tasks that are data. The readers and their options are
/// "numbers" (`echoes`, `mayBeEmpty`), "json", "tagged" (`tag`), "rating" (`label`, `min`, `max`), "schema" (`schema`)
/// and "judgement".
Found<Value> readByName(const Field& reader, std::string_view reply, const Field& options);

}  // namespace thoughtgraph
