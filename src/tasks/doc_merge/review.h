#pragma once

#include <string_view>

#include "../../core/value.h"

namespace thoughtgraph::merging {

/// A merge after decisions on it, as {answer, evidence}. A decision is {conflict, keep}, {dropped} or {lost}, with
/// indices into `evidence`; wasm/lib/coverage.ts describes that. A document is a text or {text, pages?}. `by` is who
/// decided: "review" or "prefer". Throws `invalid_argument` where the evidence does not fit the texts.
Value reviewed(const Value& documents, const Value& answer, const Value& evidence, const Value& decisions,
               std::string_view by = "review");

}  // namespace thoughtgraph::merging
