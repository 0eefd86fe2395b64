#pragma once

#include <string_view>
#include <vector>

#include "../../../text/blocks/blocks.h"

namespace thoughtgraph::merging {

/// Puts each row of a table under the row that names its group: a category such as "| **Tea** | |", or the row whose
/// first cell it shares by leaving its own empty.
void groupRows(std::string_view text, std::vector<blocks::Block>& blocks);

/// The first cell that is not empty, which names the row within its group.
std::string_view nameOfRow(std::string_view row);

}  // namespace thoughtgraph::merging
