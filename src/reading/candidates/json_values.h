#pragma once

#include <functional>
#include <optional>
#include <string>

#include "candidate.h"
#include "../reply.h"

namespace thoughtgraph::reading {

/// Gives a JSON value the form that a reader wants, or nothing if it is another kind of thing.
using Shape = std::function<std::optional<Value>(const Value& value, Repairs& repairs)>;

/// Every object and array of the reply that has the shape, or that wraps a value that has it; and among them, in
/// order, those of `laidOut` that lie outside any JSON.
Candidates jsonValues(const Reply& reply, const Shape& shape, Candidates laidOut = {});

}  // namespace thoughtgraph::reading
