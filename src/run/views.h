#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "run.h"

/// A run as plain data, in the shapes of `Thought` and `Request` in the TypeScript API.
namespace thoughtgraph {

/// Converts a span of a reply, for languages that do not count in bytes.
using SpanUnits = std::function<Span(Span span, std::string_view reply)>;

Value toValue(const Request& request, const SpanUnits& units = {});

/// Every thought, each after its parents, and a waiting one for each request that will make thoughts.
Value thoughtsOf(const Run& run, const SpanUnits& units = {});

/// Every request, answered or not, in order of id.
Value requestsOf(const Run& run, const SpanUnits& units = {});

}  // namespace thoughtgraph
