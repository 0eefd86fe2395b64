#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

/// Turns bytes into UTF-16 units, so that a span means the same natively and in JavaScript. It holds a view of the
/// text, and takes constant time for a span.
class Utf16Offsets {
 public:
  explicit Utf16Offsets(std::string_view text);

  Span operator()(Span bytes) const { return {unitsAt(bytes.start), unitsAt(bytes.end)}; }

 private:
  size_t unitsAt(size_t at) const;

  std::string_view text_;
  std::vector<size_t> units_{0};  ///< before each stride of the text
};

}  // namespace thoughtgraph
