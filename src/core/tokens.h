#pragma once

#include <cstddef>
#include <string_view>

namespace thoughtgraph {

/// About how many tokens a model makes of the text. Tokenisers differ, so this leans high: a token for each digit,
/// each mark, each character outside ASCII, and each five letters of a word.
size_t estimateTokens(std::string_view text);

}  // namespace thoughtgraph
