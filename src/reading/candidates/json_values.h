#pragma once

#include <functional>
#include <optional>
#include <string>

#include "../reply.h"
#include "candidate.h"
#include "numerals.h"

namespace thoughtgraph::reading {

/// Gives a JSON value the form that a reader wants, or nothing if it is another kind of thing.
using Shape = std::function<std::optional<Value>(const Value& value, Repairs& repairs)>;

/// Every object and array of the reply that has the shape, or that wraps a value that has it; and among them, in
/// order, those of `laidOut` that lie outside any JSON.
Candidates jsonValues(const Reply& reply, const Shape& shape, Candidates laidOut = {},
                      Numerals numerals = Numerals::Rounded);

/// Bare words in brackets are prose, such as "[sic]" or "{name}".
bool isProseInBrackets(const Value& value, const Repairs& repairs);

}  // namespace thoughtgraph::reading
