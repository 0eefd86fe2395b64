#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

/// The sentences of the text, without the space between them. A line break ends one too.
std::vector<Span> sentencesOf(std::string_view text);

/// The text in consecutive pieces of at most `tokens` estimated tokens, without the space between them. A piece ends
/// with a sentence where one fits, else with a word.
std::vector<Span> piecesOf(std::string_view text, size_t tokens);

}  // namespace thoughtgraph
