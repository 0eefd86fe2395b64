#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace thoughtgraph {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

struct Character {
  char32_t code;
  size_t size;  ///< in bytes
};

/// The character that starts at byte `at`. A byte that starts no valid UTF-8 sequence is U+FFFD, of size 1.
Character characterAt(std::string_view text, size_t at);

void appendUtf8(std::string& out, char32_t code);

/// The text with each stray byte replaced by U+FFFD.
std::string validUtf8(std::string_view text);

/// The length that JavaScript gives the text.
size_t utf16Length(std::string_view text);

}  // namespace thoughtgraph
