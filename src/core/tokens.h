#pragma once

#include <cstddef>
#include <string_view>

namespace thoughtgraph {

/// About how many tokens a model makes of the text. Tokenisers differ, so this leans high: a token for each digit, each
/// mark and each five ASCII letters of a word. Other letters count by their script, as measured with o200k. The result
/// is never more than the text's size in bytes.
size_t estimateTokens(std::string_view text);

}  // namespace thoughtgraph
