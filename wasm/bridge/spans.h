#pragma once

#include <string_view>

#include "../../src/core/note.h"
#include "../../src/core/unicode.h"

namespace thoughtgraph::bridge {

/// C++ counts bytes; JavaScript counts UTF-16 units.
inline Span inUtf16(Span span, std::string_view text) {
  const size_t start = utf16Length(text.substr(0, span.start));
  return {start, start + (span.start < text.size() ? utf16Length(span.of(text)) : 0)};
}

}  // namespace thoughtgraph::bridge
