#include "typos.h"

#include <string>
#include <utility>

#include "../../core/unicode.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {
namespace {

constexpr size_t kLongestWord = 120;
constexpr size_t kLeastLetters = 5;
constexpr size_t kLeastLettersForChange = 7;

/// Without accents. Nothing for the rarer scripts, whose digits are not told from letters.
std::u32string lettersOf(std::string_view word) {
  std::u32string letters;
  for (size_t at = 0; at < word.size();) {
    const auto [code, size] = characterAt(word, at);
    if (code >= 0x1800) return {};
    if (code < 0x300 || code >= 0x370) letters += code;
    at += size;
  }
  return letters;
}

/// `longer` has as many letters as `shorter`, or one more.
Typo differenceOf(std::u32string_view longer, std::u32string_view shorter) {
  size_t at = 0;
  while (at < shorter.size() && longer[at] == shorter[at]) ++at;
  if (at == longer.size()) return Typo::Form;
  if (at == shorter.size()) return longer[at] == 's' ? Typo::Form : Typo::No;
  if (at == 0 || longer.back() != shorter.back()) return Typo::No;
  if (longer.size() > shorter.size()) return longer.substr(at + 1) == shorter.substr(at) ? Typo::Letter : Typo::No;
  // The second letter too tells prefixes apart: "micro", "macro".
  if (longer.substr(at + 1) == shorter.substr(at + 1))
    return at > 1 && longer.size() >= kLeastLettersForChange ? Typo::Letter : Typo::No;
  const bool isSwap = longer[at] == shorter[at + 1] && longer[at + 1] == shorter[at];
  return isSwap && longer.substr(at + 2) == shorter.substr(at + 2) ? Typo::Letter : Typo::No;
}

}  // namespace

Typo typoBetween(std::string_view a, std::string_view b) {
  if (a.front() != b.front() || a.size() > kLongestWord || b.size() > kLongestWord) return Typo::No;
  std::u32string longer = lettersOf(a);
  std::u32string shorter = lettersOf(b);
  if (longer.size() < shorter.size()) std::swap(longer, shorter);
  if (longer.size() < kLeastLetters || longer.size() > shorter.size() + 1) return Typo::No;
  const Typo typo = differenceOf(longer, shorter);
  return typo == Typo::No || belongsToFigure(a) || belongsToFigure(b) ? Typo::No : typo;
}

}  // namespace thoughtgraph::quotes
