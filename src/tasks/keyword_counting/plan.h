#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "input.h"

/// How `auto` cuts a text for counting.
namespace thoughtgraph::counting {

using Spans = std::vector<Span>;

/// The prompt that asks for a part's terms. For `group` it asks for each spelling, where a model might give only one.
const char* wordingFor(const CountingInput& input);

/// {tokens, most, parts}: the usual size of a part, the size that no sentence may pass, and each part's bytes.
/// With `group`, also `groupTokens`: the room for the terms of a prompt that groups them, and its reply.
Value makePlan(const Problem& problem, const CountingInput& input);

/// Runs of neighbours that are within `tokens` together, and at most `count`, as ranges of the sentences.
Spans inRuns(const Spans& sentences, std::string_view text, size_t tokens, size_t count = kAnyCount);

Value toValue(const Spans& spans);
Spans spansIn(const Field& pairs, std::string_view text);

}  // namespace thoughtgraph::counting
