#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "outline.h"

namespace thoughtgraph::merging {

/// Sets slots one after another, with the spacing and the levels of heading that keep the outline's structure.
class Layout {
 public:
  Layout(const Outline& outline, const Sources& sources, std::string& text)
      : outline_(outline), sources_(sources), text_(text) {}

  /// Adds the space that goes before a slot.
  void open(size_t slot);

  /// Adds the space, and then these words in the slot's place.
  Span add(size_t slot, std::string_view words);

  /// What was last added is a model's text, which ends with this slot.
  void close(size_t slot);

 private:
  struct OpenHeading {
    size_t slot;
    size_t level;
  };

  std::string gapBefore(const Slot& slot) const;
  size_t levelFor(size_t slot, size_t own);

  const Outline& outline_;
  const Sources& sources_;
  std::string& text_;
  const Slot* last_ = nullptr;
  std::vector<OpenHeading> headings_;
};

/// Writes a conflict marker: "[Conflict: a.docx: 30 days | b.pdf: 45 days]".
std::string markerOf(const std::vector<std::string>& names, const std::vector<std::string_view>& wordings,
                     bool isInTable);

/// One row, with a marker in each cell where the rows differ. They have as many cells as each other.
std::string markedRow(const std::vector<std::string>& names, const std::vector<std::string_view>& rows);

}  // namespace thoughtgraph::merging
