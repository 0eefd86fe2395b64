#pragma once

#include <string_view>
#include <vector>

#include "claims.h"
#include "things.h"

namespace thoughtgraph::extraction {

/// What one prompt shows of a text.
struct Shown {
  std::string_view text;
  Span part;
  /// Earlier passages that help to follow the part. A value may come from them, but a thing may not.
  std::vector<Span> lead;
};

/// Finds each claim's quote in what was shown, and checks its value against it.
Things grounded(const std::vector<ClaimedThing>& claimed, const Form& form, const Shown& shown);

}  // namespace thoughtgraph::extraction
