#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace thoughtgraph {

struct TextChange {
  enum class Kind : uint8_t { Same, Removed, Added };

  Kind kind;
  std::string_view text;  ///< a view into one of the two texts
};

/// A redline: paragraphs and table rows are paired first, and then the words within each pair. The same and the
/// removed pieces spell `before`; the same and the added ones spell `after`. Time is near linear, so the changes are
/// not always the fewest.
std::vector<TextChange> changesBetween(std::string_view before, std::string_view after);

}  // namespace thoughtgraph
