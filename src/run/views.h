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
Value thoughtsOf(const Run& run);

/// Every request, answered or not, in order of id.
Value requestsOf(const Run& run);

/// The same one at a time, for a run too large to be held twice.
using Visit = std::function<void(const Value&)>;
void forEachThought(const Run& run, const SpanUnits& units, const Visit& visit);
void forEachRequest(const Run& run, const SpanUnits& units, const Visit& visit);

/// {id, path} for the `step` of every thought and request: where it stands in the graph, from the outermost node
/// inwards.
void forEachStep(const Run& run, const Visit& visit);

}  // namespace thoughtgraph
