#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::quotes {

struct Word {
  enum class Kind : uint8_t {
    Letters,
    Figure,    ///< digits, with their minus sign and the marks among them: "-1,200.50"
    Unspaced,  ///< one character of a script without spaces
    Sign,      ///< "$", "%", "≥", an emoji
    Joint,     ///< what parts two figures, which would else read as one: a space, or the dash of a range
    End,
  };

  /// What stands between a word and the one before it.
  enum class Gap : uint8_t { None, Space, Hyphen, HyphenAtLineEnd, Apostrophe, Punctuation, Ellipsis };

  uint32_t keyStart = 0;
  /// Its bytes in the text.
  uint32_t start = 0;
  uint32_t end = 0;
  Kind kind = Kind::End;
  Gap gap = Gap::Punctuation;
  bool isCapitalised = false;
  /// A quote may leave it out and still be exact: a link's address, or the 3 of "three (3)".
  bool isOptional = false;
};

/// The words from `first` up to, but without, `last`.
struct Range {
  size_t first = 0;
  size_t last = 0;
};

/// A text as what a quote must keep of it: its words, folded, without spacing, punctuation and markup.
class Words {
 public:
  /// It holds a view of the text.
  explicit Words(std::string_view text);

  std::string_view text() const { return text_; }
  size_t size() const { return words_.size() - 1; }
  /// At `size()` stands one of kind End.
  const Word& operator[](size_t index) const { return words_[index]; }
  bool hasOptional() const { return hasOptional_; }

  /// All the words, with nothing between them, so that it does not matter how they were spaced.
  std::string_view key() const { return key_; }
  std::string_view key(Range range) const {
    return {key_.data() + words_[range.first].keyStart, words_[range.last].keyStart - words_[range.first].keyStart};
  }
  /// Empty for the end.
  std::string_view spelling(size_t index) const { return index < size() ? key({index, index + 1}) : ""; }

  /// The first word that starts at or after a byte of the key.
  size_t wordFrom(size_t keyOffset) const;
  Span spanOf(Range range) const { return {words_[range.first].start, words_[range.last - 1].end}; }
  /// In words, of which two characters of a script without spaces make one.
  size_t lengthOf(Range range) const;

 private:
  class Scanner;

  std::string_view text_;
  std::string key_;
  std::vector<Word> words_;
  bool hasOptional_ = false;
};

}  // namespace thoughtgraph::quotes
