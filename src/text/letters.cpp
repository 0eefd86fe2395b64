#include "letters.h"

#include "../core/text.h"
#include "../core/unicode.h"
#include "graphemes.h"
#include "unicode_data.h"

namespace thoughtgraph {
namespace {

using unicode_data::has;
using unicode_data::Property;

std::string keyOf(std::string_view text, bool keepsCapitals) {
  std::string key;
  for (Graphemes graphemes(text); !graphemes.atEnd(); graphemes.advance()) {
    if (graphemes.base() == ' ' && (key.empty() || key.back() == ' ')) continue;
    for (const char32_t code : graphemes.codes()) appendUtf8(key, keepsCapitals ? code : lowerCaseOf(code));
  }
  if (key.ends_with(' ')) key.pop_back();
  return key;
}

}  // namespace

bool isWordCharacter(char32_t code) {
  return code < 0x80 ? isAlphanumeric(static_cast<char>(code)) : has(code, Property::Word);
}

bool isUnspaced(char32_t code) { return code >= 0x80 && has(code, Property::Unspaced); }

bool isCombining(char32_t code) { return code >= 0x80 && has(code, Property::Combining); }

bool isIgnorable(char32_t code) { return code >= 0x80 && has(code, Property::Ignorable); }

bool isWhiteSpace(char32_t code) { return code < 0x80 ? isSpace(static_cast<char>(code)) : has(code, Property::Space); }

bool isCapital(char32_t code) { return lowerCaseOf(code) != code; }

bool isSmallLetter(char32_t code) {
  return code < 0x80 ? isLower(static_cast<char>(code)) : has(code, Property::Cased) && !isCapital(code);
}

char32_t lowerCaseOf(char32_t code) {
  return code < 0x80 ? static_cast<char32_t>(toLower(static_cast<char>(code))) : unicode_data::lowerCaseOf(code);
}

char32_t folded(char32_t code) {
  if (code < 0x80) return isWhiteSpace(code) ? ' ' : lowerCaseOf(code);
  const unicode_data::Decomposition parts = unicode_data::decompositionOf(code);
  return lowerCaseOf(parts[1] == 0 ? parts[0] : code);
}

std::string foldedText(std::string_view text) { return keyOf(text, false); }

std::string normalisedText(std::string_view text) { return keyOf(text, true); }

}  // namespace thoughtgraph
