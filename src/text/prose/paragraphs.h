#pragma once

#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::prose {

/// The lines of the text, without the space around them. Lines that were only wrapped stay together.
std::vector<Span> paragraphsOf(std::string_view text);

}  // namespace thoughtgraph::prose
