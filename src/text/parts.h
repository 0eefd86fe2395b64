#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

/// The text in parts of at most `tokens` estimated tokens, which leave out nothing but the space between them. They are
/// of about equal size, and end with a paragraph where one is near, else with a sentence, else with a word. Each but
/// the first starts with up to `overlap` tokens of the part before it, which must be at most half of `tokens`.
std::vector<Span> partsOf(std::string_view text, size_t tokens, size_t overlap = 0);

}  // namespace thoughtgraph
