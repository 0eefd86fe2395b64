#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../core/numbers.h"
#include "../../reading/found.h"

namespace thoughtgraph::ranking {

/// The ids of the items, from 1, in the order that a reply gives them: in a row ("[3, 1, 2]", "[3] > [1] > [2]"), as
/// {"ranking": […]}, one to a line or in a table, by id or by text. If they are no permutation there is no value, and
/// the note says which are wrong.
Found<Numbers> readRanking(std::string_view text, const std::vector<std::string>& items);

/// The finding, which has a value, if that holds each id from 1 to `count` once; otherwise a note on its faults.
Found<Numbers> ifPermutation(Found<Numbers> found, size_t count);

/// What readRanking gives for a reply that is a bracketed list and nothing else.
Found<Numbers> readBareRanking(std::string_view text, size_t count);

}  // namespace thoughtgraph::ranking
