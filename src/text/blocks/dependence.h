#pragma once

#include <string_view>
#include <vector>

#include "blocks.h"

namespace thoughtgraph::blocks {

/// Puts each paragraph that means nothing by itself under the one that it depends on: an answer under its question,
/// "She is paid weekly." under the sentence before it, and the lines of a record under its first.
void attachDependents(std::string_view text, std::vector<Block>& blocks);

}  // namespace thoughtgraph::blocks
