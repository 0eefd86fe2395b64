#include "typos.h"

#include <string>
#include <utility>

#include "../../core/unicode.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {
namespace {

constexpr size_t kLongestWord = 120;

// The fewest letters that a word needs for each slip, with words that are one letter too short to be taken for it.
constexpr size_t kForAnySlip = 5;
constexpr size_t kForLostVowel = 6;      // "forum", "form"
constexpr size_t kForLostDouble = 7;     // "latter", "later"
constexpr size_t kForSwap = 7;           // "causal", "casual"
constexpr size_t kForChange = 7;         // "patent", "parent"
constexpr size_t kForLostConsonant = 9;  // "contract", "contact"

bool isVowel(char32_t code) { return std::u32string_view(U"aeiouаеиоуαεηιο").find(code) != std::u32string_view::npos; }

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
  if (at == longer.size()) return Typo::Letter;
  if (at == shorter.size()) return longer[at] == 's' ? Typo::Plural : Typo::No;
  if (at == 0) return Typo::No;
  const auto ifLongAs = [&](size_t least) { return longer.size() >= least ? Typo::Letter : Typo::No; };
  if (longer.size() > shorter.size()) {
    if (longer.substr(at + 1) != shorter.substr(at)) return Typo::No;
    if (isVowel(longer[at])) return ifLongAs(kForLostVowel);
    return ifLongAs(longer[at] == longer[at - 1] ? kForLostDouble : kForLostConsonant);
  }
  // The first three letters tell prefixes apart: "prescribe", "proscribe".
  if (longer.substr(at + 1) == shorter.substr(at + 1))
    return at > 2 && at + 1 < longer.size() ? ifLongAs(kForChange) : Typo::No;
  const bool isSwap = longer[at] == shorter[at + 1] && longer[at + 1] == shorter[at];
  return isSwap && longer.substr(at + 2) == shorter.substr(at + 2) ? ifLongAs(kForSwap) : Typo::No;
}

}  // namespace

Typo typoBetween(std::string_view a, std::string_view b) {
  if (a.front() != b.front() || a.size() > kLongestWord || b.size() > kLongestWord) return Typo::No;
  std::u32string longer = lettersOf(a);
  std::u32string shorter = lettersOf(b);
  if (longer.size() < shorter.size()) std::swap(longer, shorter);
  if (longer.size() < kForAnySlip || longer.size() > shorter.size() + 1) return Typo::No;
  const Typo typo = differenceOf(longer, shorter);
  return typo == Typo::No || belongsToFigure(a) || belongsToFigure(b) ? Typo::No : typo;
}

}  // namespace thoughtgraph::quotes
