#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "../../core/text.h"
#include "clean_text.h"

/// Small steps through clean text.
namespace thoughtgraph::reading {

inline constexpr size_t kNowhere = std::string_view::npos;

/// The byte at `at`, or 0 outside the text (which includes `0 - 1`).
constexpr char byteAt(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }

constexpr bool isBlank(char c) { return c == ' ' || c == '\t' || c == kBoxed; }
constexpr bool isGap(char c) { return isBlank(c) || c == '\n'; }
constexpr bool isQuote(char c) { return c == '"' || c == '\'' || c == kCurlyQuote || c == kCurlyApostrophe; }
constexpr bool isWordByte(char c) { return isAlphanumeric(c) || static_cast<unsigned char>(c) >= 0x80; }
constexpr bool isAnyOf(char c, std::string_view set) {
  // Unlike find(), this unrolls for a literal, and it is the readers' innermost loop.
  return std::ranges::any_of(set, [c](char member) { return member == c; });
}

template <typename Test>
size_t skipWhile(std::string_view text, size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

template <typename Test>
size_t skipBackWhile(std::string_view text, size_t at, Test test) {
  while (at > 0 && test(text[at - 1])) --at;
  return at;
}

inline size_t lineEnd(std::string_view text, size_t at) { return std::min(text.find('\n', at), text.size()); }

inline bool startsLine(std::string_view text, size_t at) {
  at = skipBackWhile(text, at, isBlank);
  return at == 0 || text[at - 1] == '\n';
}

/// At most `size` bytes before `at`. Looking no further keeps reading linear.
inline std::string_view before(std::string_view text, size_t at, size_t size) {
  return text.substr(at - std::min(at, size), std::min(at, size));
}

/// Whether `word` is one of `words`, which are in lower case with a space on each side.
bool isWordAmong(std::string_view word, std::string_view words);

/// Past the line's indent and its "- ", "1. ", "2) " or "## ".
size_t afterBullet(std::string_view text, size_t lineStart);

struct NumberToken {
  double value;
  size_t end;
};

/// Where the number that starts at `at` ends; `at` if none starts there.
size_t endOfNumber(std::string_view text, size_t at);

/// The number that starts at `at`: "-3", "+.5", "1e3".
std::optional<NumberToken> numberAt(std::string_view text, size_t at);

/// The value of "three" or "twice", from zero to twelve.
std::optional<double> numberInWords(std::string_view word);

/// Whether the text starts with something that stands for items left out: "...", "etc", "and so on".
bool startsWithEllipsis(std::string_view text);

}  // namespace thoughtgraph::reading
