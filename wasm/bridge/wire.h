#pragma once

#include <string_view>

#include "../../src/core/value.h"

namespace thoughtgraph::bridge {

/// Reads a value as lib/wire.ts writes it. Unlike JSON, this needs no escaping, so long text crosses by one copy.
///
/// A value is a type byte and then: for a number, a float64; for a string, a uint32 size and UTF-8; for an array, a
/// uint32 count and the values; for an object, a uint32 count and pairs of a string (without type byte) and a value.
Value decodeWire(std::string_view bytes);

}  // namespace thoughtgraph::bridge
