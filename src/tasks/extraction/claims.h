#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../reading/found.h"
#include "form.h"

/// What a reply says, before any of it is checked.
namespace thoughtgraph::extraction {

struct Claim {
  size_t field = 0;
  /// Null if the model gave only a quote.
  Value value;
  /// Empty if the model gave none.
  std::string quote;
};

struct ClaimedThing {
  /// With `each`, the words that are said to name it.
  std::string quote;
  std::vector<Claim> claims;
  /// The fields that were asked for and have no entry. That is not the same as null.
  std::vector<size_t> missing;
};

/// Reads a reply about the `asked` fields. Without `each`, it has one thing.
Found<std::vector<ClaimedThing>> readClaims(std::string_view reply, const Form& form, const std::vector<size_t>& asked);

}  // namespace thoughtgraph::extraction
