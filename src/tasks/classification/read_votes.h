#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../reading/found.h"
#include "labels.h"

namespace thoughtgraph::classification {

/// An array with the vote for each of the items of a prompt, from JSON in any usual shape or from numbered
/// lines. An item that the reply leaves out, or on which it contradicts itself, has null. Nothing if all have.
Found<Value> readVotes(std::string_view reply, const std::vector<std::string>& items, const Labels& labels);

}  // namespace thoughtgraph::classification
