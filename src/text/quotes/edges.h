#pragma once

#include <cstddef>
#include <string_view>

#include "words.h"

/// Where a match may start and end.
namespace thoughtgraph::quotes {

/// Whether a match must not split this word from the one before it: "non-exclusive", "5 million".
bool isTiedToPrevious(const Words& words, size_t index);

inline bool isWhole(const Words& words, Range range) {
  return !isTiedToPrevious(words, range.first) && !isTiedToPrevious(words, range.last);
}

/// The span of the words, with the punctuation around them that the quote has at its ends too.
Span spanWithMarks(const Words& text, Range range, const Words& quote);

}  // namespace thoughtgraph::quotes
