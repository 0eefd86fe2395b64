#include "version.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../letters.h"
#include "../line_kinds.h"
#include "../prose/hash.h"

namespace thoughtgraph::changes {
namespace {

bool isAmong(std::u32string_view set, char32_t code) { return set.find(code) != std::u32string_view::npos; }
bool isSpelling(char32_t code) { return isWordCharacter(code) && !isUnspaced(code); }
bool hasDigitAt(std::string_view text, size_t at) { return at < text.size() && isDigit(text[at]); }
Character peek(std::string_view text, size_t at) { return at < text.size() ? characterAt(text, at) : Character{0, 0}; }

/// Past the minus and the currency sign of a figure, or `start` if no figure starts there.
size_t afterSigns(std::string_view text, size_t start) {
  size_t at = start;
  if (isAmong(U"-−+", peek(text, at).code) && (at == 0 || contains(" \n(|", text[at - 1]))) at += peek(text, at).size;
  if (isAmong(U"$£€¥₹", peek(text, at).code)) at += peek(text, at).size;
  return hasDigitAt(text, at) ? at : start;
}

/// Whether the character at `at` is inside a word or a figure: "don't", "1,000.50", "1 000", "2024-01-05".
bool joins(std::string_view text, size_t at) {
  const auto [code, size] = peek(text, at);
  const size_t next = at + size;
  if (isAmong(U"'’", code)) return isSpelling(peek(text, next).code);
  if (!isDigit(text[at - 1]) || !hasDigitAt(text, next)) return false;
  if (isAmong(U".,:/-", code)) return true;
  return isAmong(U" \u00a0\u202f", code) && hasDigitAt(text, next + 1) && hasDigitAt(text, next + 2) &&
         !hasDigitAt(text, next + 3);
}

Token tokenAt(std::string_view text, size_t start) {
  size_t at = afterSigns(text, start);
  const auto [first, size] = characterAt(text, at);
  at += size;
  if (isSpelling(first)) {
    while (isSpelling(peek(text, at).code) || isIgnorable(peek(text, at).code) || joins(text, at))
      at += peek(text, at).size;
    if (isDigit(text[at - 1]) && peek(text, at).code == '%') ++at;
  } else if (first == '\\' && isAmong(U"|\\", peek(text, at).code)) {
    ++at;
  } else if (isAmong(U"#*_-=.", first)) {
    while (peek(text, at).code == first) ++at;
  }
  while (isCombining(peek(text, at).code) || isIgnorable(peek(text, at).code)) at += peek(text, at).size;
  const auto key = static_cast<uint32_t>(prose::mixed(prose::hashOf(text.substr(start, at - start)), 0));
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(at), key, isWordCharacter(first)};
}

Line lineOf(const std::vector<Token>& tokens, Span range, bool isRow) {
  Line line{range, 0, isRow, {}};
  const Token* previous = nullptr;
  for (size_t i = range.start; i < range.end; ++i) {
    const Token& token = tokens[i];
    line.key = static_cast<uint32_t>(prose::mixed(line.key, token.key));
    if (!token.isWord) continue;
    line.features.push_back(token.key);
    if (previous) line.features.push_back(static_cast<uint32_t>(prose::mixed(previous->key, token.key)));
    previous = &token;
  }
  if (line.features.empty()) line.features.push_back(line.key);
  std::ranges::sort(line.features);
  line.features.erase(std::ranges::unique(line.features).begin(), line.features.end());
  return line;
}

}  // namespace

Version::Version(std::string_view whole) : text(whole) {
  for (const Span& line : unwrappedLinesOf(text)) {
    const size_t first = tokens.size();
    for (size_t at = line.start; at < line.end;) {
      const auto [code, size] = characterAt(text, at);
      if (isWhiteSpace(code)) {
        at += size;
      } else {
        at = tokens.emplace_back(tokenAt(text.substr(0, line.end), at)).end;
      }
    }
    if (tokens.size() > first)
      lines.push_back(lineOf(tokens, {first, tokens.size()}, kindOfLine(line.of(text)) == LineKind::Row));
  }
}

}  // namespace thoughtgraph::changes
