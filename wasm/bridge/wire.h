#pragma once

#include <string_view>

#include "../../src/core/value.h"

namespace thoughtgraph::bridge {

/// Reads a value as lib/wire.ts writes it. Unlike JSON, this needs no escaping, so long text crosses by one copy.
///
/// A value is a type byte and then: for a number, a float64; for a string, a uint32 size and UTF-8; for an array, a
/// uint32 count and the values; for an object, a uint32 count and pairs of a string (without type byte) and a value.
/// A string, array or object of 256 bytes or more that comes again is only the uint32 offset at which it first stood.
Value decodeWire(std::string_view bytes);

}  // namespace thoughtgraph::bridge
