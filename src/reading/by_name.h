#pragma once

#include <string_view>

#include "../core/field.h"
#include "found.h"

namespace thoughtgraph {

/// Runs the reader that `reader` names: "numbers", "json", "tagged" or "rating". For bindings, and for tasks that are
/// data. The options are `echoes` and `mayBeEmpty`; none; `tag`; and `label`, `min` and `max`.
Found<Value> readByName(const Field& reader, std::string_view reply, const Field& options);

}  // namespace thoughtgraph
