#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "note.h"

namespace thoughtgraph {

/// The sentences of the text, without the space between them. A line break ends one too.
std::vector<Span> sentencesOf(std::string_view text);

}  // namespace thoughtgraph
