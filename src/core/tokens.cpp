#include "tokens.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "text.h"
#include "unicode.h"

namespace thoughtgraph {
namespace {

/// Costs are in hundredths of a token.
constexpr uint32_t kToken = 100;
constexpr uint32_t kAsciiLetter = 20;
/// In place of a cost: the character is a token of its own, and ends a word.
constexpr uint32_t kSign = 0;

/// What a character costs, from `first` up to the next block.
struct Block {
  char32_t first;
  uint32_t cost;
};

// Fitted to about 1.2 times what o200k makes of translated software messages. A script that a vocabulary lacks is
// spelled in bytes, at two or three tokens a character.
constexpr auto kBlocks = std::to_array<Block>({
    {0x80, kSign},    // Latin-1 signs
    {0xC0, 80},       // accented Latin letters, at which words tend to be split
    {0x250, 100},     // phonetic letters, combining accents
    {0x370, 40},      // Greek
    {0x400, 30},      // Cyrillic of Russian
    {0x452, 100},     // Cyrillic of other languages, whose words are all split finer
    {0x530, 38},      // Armenian
    {0x590, 46},      // Hebrew
    {0x600, 35},      // Arabic
    {0x64B, 100},     // its vowel marks and digits
    {0x670, 60},      // its letters for other languages
    {0x700, 200},     // Syriac, Thaana, N'Ko
    {0x900, 40},      // Devanagari, Bengali
    {0xA00, 66},      // Gurmukhi
    {0xA80, 45},      // Gujarati
    {0xB00, 130},     // Odia
    {0xB80, 42},      // Tamil
    {0xC00, 50},      // Telugu, Kannada
    {0xD00, 42},      // Malayalam
    {0xD80, 62},      // Sinhala
    {0xE00, 50},      // Thai
    {0xE80, 200},     // Lao, Tibetan
    {0x1000, 64},     // Burmese
    {0x10A0, 38},     // Georgian
    {0x1100, 250},    // Ethiopic, and rarer scripts
    {0x1780, 64},     // Khmer
    {0x1800, 300},    // rarer scripts
    {0x1E00, 20},     // Vietnamese
    {0x1F00, 200},    // polytonic Greek
    {0x2000, kSign},  // punctuation and symbols
    {0x2C00, 300},    // rarer scripts
    {0x3000, kSign},  // East Asian punctuation
    {0x3040, 75},     // kana
    {0x3100, 100},    // Chinese characters
    {0xA000, 300},    // rarer scripts
    {0xAC00, 75},     // Hangul
    {0xD7B0, 200},    // private use, presentation forms
    {0xFE00, kSign},  // variation selectors
    {0xFE70, 200},    // Arabic presentation forms
    {0xFEFF, kSign},  // full-width and half-width forms
    {0x10000, 300},   // rarer scripts
    {0x1F000, 200},   // emoji
    {0x20000, 300},   // rare Chinese characters
});

uint32_t costOf(char32_t code) { return (std::ranges::upper_bound(kBlocks, code, {}, &Block::first) - 1)->cost; }

}  // namespace

size_t estimateTokens(std::string_view text) {
  size_t tokens = 0;
  uint32_t room = 0;  // what the word's last token can still take
  bool afterSpace = false;
  for (size_t at = 0; at < text.size();) {
    const char c = text[at];
    uint32_t cost = isLetter(c) ? kAsciiLetter : kSign;
    if (static_cast<unsigned char>(c) < 0x80) {
      ++at;
    } else {
      const auto [code, size] = characterAt(text, at);
      cost = costOf(code);
      at += size;
    }
    if (cost == kSign) {
      if (c != ' ' || !afterSpace) ++tokens;
      // The space before a word is part of its first token.
      room = c == ' ' ? kToken : 0;
    } else {
      for (; room < cost; room += kToken) ++tokens;
      room -= cost;
    }
    afterSpace = c == ' ';
  }
  return tokens;
}

}  // namespace thoughtgraph
