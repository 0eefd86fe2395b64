#include "characters.h"

#include <string_view>

#include "../../core/text.h"
#include "../letters.h"

namespace thoughtgraph::quotes {
namespace {

constexpr std::u32string_view kZeros = U"٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀႐០᠐";

bool isAmong(std::u32string_view set, char32_t code) { return set.find(code) != std::u32string_view::npos; }

}  // namespace

char32_t plainOf(char32_t code) {
  if (code < 0x80) return lowerCaseOf(code);
  if (code >= kZeros.front() && code <= kZeros.back() + 9) {
    for (const char32_t zero : kZeros) {
      if (code >= zero && code <= zero + 9) return '0' + code - zero;
    }
  }
  if (isAmong(U"“”„‟‚«»‹›「」『』", code)) return '"';
  switch (code) {
    case U'٫':
      return '.';
    case U'٬':
      return ',';
    case U'٪':
      return '%';
    case U'−':
      return '-';
    default:
      return lowerCaseOf(code);
  }
}

bool isPunctuation(char32_t code) {
  if (code < 0x80) return !contains("$%&+<=>", static_cast<char>(code));
  if (code >= 0x2000 && code < 0x2070) return !isAmong(U"‰‱′″", code);
  const bool drawsOrBullets = (code >= 0x2500 && code < 0x2600) || (code >= 0xF000 && code < 0xF100);
  const bool isEastAsian = (code >= 0x3000 && code < 0x3040) || (code >= 0xFE10 && code < 0xFE50);
  return drawsOrBullets || isEastAsian || isAmong(U"¡¿·¶´¨©®™⋯・։־׳״،؛؟۔।॥་།၊။።፣។", code);
}

}  // namespace thoughtgraph::quotes
