#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../../../core/step.h"
#include "../outline.h"

/// Asks a judge how the outline's pairs relate. A *batch* is the cases of one request: each the index of a pair, or a
/// control as {a, b, right}.
namespace thoughtgraph::merging {

enum class Relation : uint8_t { Unknown, Same, FirstCovers, SecondCovers, Conflict, Different };

/// The longest block of which two fit in a request.
size_t mostTokensOfABlock(size_t contextTokens);

/// The batches for these pairs. A pair that no request can hold is in none.
Value batchesOf(const std::vector<size_t>& pairs, const Outline& outline, const Sources& sources, size_t contextTokens);

StepRequest relationRequest(const Field& batch, const Outline& outline, const Sources& sources);

struct Relations {
  /// For each pair. Unknown unless its batch was answered by a judge that is believed.
  std::vector<Relation> ofPair;
  size_t batchesAnswered = 0;
  size_t batchesFailed = 0;
};

/// `answers` has an array for each batch, or null. A batch counts only if it passed its controls, and at least half of
/// the answered batches did.
Relations relationsFrom(const Value& batches, const Value& answers, size_t pairs);

}  // namespace thoughtgraph::merging
