#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "draft.h"

namespace thoughtgraph::merging::review {

/// For each conflict, the version to keep, if one was chosen.
using Choices = std::vector<std::optional<size_t>>;

/// Leaves only the chosen version of each conflict in the answer, and lists the others as dropped.
void settle(Draft& draft, const Choices& choices, std::string_view by);

/// An entry of `dropped` or `lost` that is to be put back.
struct Request {
  Entries Draft::* list;
  size_t index;
};

/// Puts passages back into the answer, each as a block of its own.
void restore(Draft& draft, const std::vector<Request>& requests);

/// The same for passages that the answer lacks. Gives where each now stands.
std::vector<Span> putBack(Draft& draft, const Entries& passages);

}  // namespace thoughtgraph::merging::review
