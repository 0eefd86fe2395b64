#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::changes {

/// What changes as a whole: a word, a figure with its sign, a mark of punctuation, or one character of a script
/// without spaces.
struct Token {
  uint32_t start;
  uint32_t end;
  uint32_t key;  ///< a hash of its text
  bool isWord;
};

/// A paragraph, a heading, a list item or a table row.
struct Line {
  Span tokens;
  uint32_t key;  ///< a hash of its tokens
  bool isRow;
  /// Hashes of its words and of each two in a row: ascending, each once.
  std::vector<uint32_t> features;
};

/// One of the two texts, taken apart.
struct Version {
  explicit Version(std::string_view whole);

  /// Where some tokens stand in the text. There must be at least one.
  Span bytesOf(Span range) const { return {tokens[range.start].start, tokens[range.end - 1].end}; }

  std::string_view text;
  std::vector<Token> tokens;
  std::vector<Line> lines;
};

}  // namespace thoughtgraph::changes
