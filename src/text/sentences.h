#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

/// The sentences of the text, without the space between them. A line break ends one too.
std::vector<Span> sentencesOf(std::string_view text);

/// The same, but lines that were only wrapped, and what follows a likely abbreviation, stay together while they are
/// within `usual` tokens, and a sentence of more than `most` is cut into pieces.
std::vector<Span> unwrappedSentencesOf(std::string_view text, size_t usual, size_t most);

/// The text in consecutive pieces of at most `tokens` estimated tokens, without the space between them. A piece ends
/// with a sentence where one fits, else with a word.
std::vector<Span> piecesOf(std::string_view text, size_t tokens);

}  // namespace thoughtgraph
