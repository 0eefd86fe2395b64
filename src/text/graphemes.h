#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "../core/note.h"

namespace thoughtgraph {

/// Walks a text by what a reader takes for one character: a base with its combining marks. Ignorable characters are
/// passed over.
///
/// Each grapheme comes normalised, so that all ways to write it give the same codes: accents decomposed and in
/// canonical order, Hangul composed, ligatures, ß and width forms spelled out, and one kind of space, apostrophe and
/// hyphen. Case is kept, and `lowerCaseOf` on each code folds it.
class Graphemes {
 public:
  /// Stands on the first grapheme at or after byte `start`.
  explicit Graphemes(std::string_view text, size_t start = 0) : text_(text), span_{start, start} { advance(); }

  bool atEnd() const { return size_ == 0; }
  void advance();

  /// Its bytes in the text, without the ignorable characters around it.
  Span span() const { return span_; }
  std::u32string_view codes() const { return {codes_.data(), size_}; }
  /// The first code, or 0 at the end.
  char32_t base() const { return atEnd() ? 0 : codes_[0]; }

 private:
  void append(char32_t code);
  void appendInOrder(char32_t code);
  void foldMarks();

  std::string_view text_;
  Span span_;
  size_t size_ = 0;
  /// Room for the 30 marks of Unicode's stream-safe text. More start another grapheme, which keeps sorting linear.
  std::array<char32_t, 36> codes_;
};

}  // namespace thoughtgraph
