#pragma once

#include <string>
#include <string_view>

#include "excerpts.h"

namespace thoughtgraph::merging {

/// A model's text with its conflict markers as code would write them: within a table's row the bars are escaped, and
/// each version of a named source has that name.
std::string withTidyMarkers(std::string_view draft, const Excerpts& excerpts, const Sources& sources);

}  // namespace thoughtgraph::merging
