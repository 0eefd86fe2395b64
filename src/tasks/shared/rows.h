#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../../core/field.h"

namespace thoughtgraph {

/// Each of an input's `items` as a prompt shows it, escaped and on one line. An item is a text, or a row, of which only
/// the input's `columns` are shown if it names any. An item with nothing to show is empty.
std::vector<std::string> shownItems(const Field& input, size_t most);

/// The longest start of the text that, with an ellipsis, is within `tokens`.
std::string startWithin(std::string_view text, size_t tokens, size_t (*tokensOf)(std::string_view));

}  // namespace thoughtgraph
