#include "scan.h"

#include <array>

#include "../../core/json.h"

namespace thoughtgraph::reading {

bool isWordAmong(std::string_view word, std::string_view words) {
  constexpr size_t kLongestWord = 30;
  if (word.empty() || word.size() > kLongestWord) return false;
  std::array<char, kLongestWord + 2> padded{' '};
  std::ranges::transform(word, padded.begin() + 1, toLower);
  padded[word.size() + 1] = ' ';
  return contains(words, std::string_view(padded.data(), word.size() + 2));
}

size_t afterBullet(std::string_view text, size_t lineStart) {
  const size_t start = skipWhile(text, lineStart, isBlank);
  size_t end = skipWhile(text, start, isDigit);
  if (end > start) {
    if (!isAnyOf(byteAt(text, end++), ".)")) return start;
  } else {
    end = isAnyOf(byteAt(text, start), "-+") ? start + 1 : skipWhile(text, start, [](char c) { return c == '#'; });
  }
  return end > start && isBlank(byteAt(text, end)) ? skipWhile(text, end, isBlank) : start;
}

size_t endOfNumber(std::string_view text, size_t at) {
  const size_t digits = isAnyOf(byteAt(text, at), "+-") ? at + 1 : at;
  size_t end = skipWhile(text, digits, isDigit);
  if (byteAt(text, end) == '.' && isDigit(byteAt(text, end + 1))) end = skipWhile(text, end + 1, isDigit);
  if (end == digits) return at;
  if (toLower(byteAt(text, end)) == 'e') {
    const size_t exponent = end + (isAnyOf(byteAt(text, end + 1), "+-") ? 2 : 1);
    if (isDigit(byteAt(text, exponent))) end = skipWhile(text, exponent, isDigit);
  }
  return end;
}

std::optional<NumberToken> numberAt(std::string_view text, size_t at) {
  const size_t end = endOfNumber(text, at);
  const auto value = end > at ? parseNumber(text.substr(at, end - at)) : std::nullopt;
  return value ? std::optional(NumberToken{*value, end}) : std::nullopt;
}

std::optional<double> numberInWords(std::string_view word) {
  constexpr auto kWords =
      std::to_array<std::string_view>({" zero ", " one once ", " two twice ", " three thrice ", " four ", " five ",
                                       " six ", " seven ", " eight ", " nine ", " ten ", " eleven ", " twelve "});
  for (size_t i = 0; i < kWords.size(); ++i) {
    if (isWordAmong(word, kWords[i])) return static_cast<double>(i);
  }
  return std::nullopt;
}

bool startsWithEllipsis(std::string_view text) {
  if (isAnyOf(byteAt(text, 0), "([<")) text.remove_prefix(1);
  return text.starts_with("..") || text.starts_with(". . .") || startsWithIgnoringCase(text, "and so on") ||
         (startsWithIgnoringCase(text, "etc") && !isLetter(byteAt(text, 3)));
}

}  // namespace thoughtgraph::reading
