#pragma once

#include <string>

#include "clean_text.h"

namespace thoughtgraph::reading {

/// Stands for an em dash, which parts an item from a remark even with no space around it.
inline constexpr char kLongDash = '\t';

/// The clean text for readers of lists, with every offset as it was. Emoji are spaces, or a bullet where they open a
/// line. Cleaning itself keeps them, since a document's are part of it.
std::string withoutDecoration(const CleanText& clean);

}  // namespace thoughtgraph::reading
