#include "letters.h"

#include <algorithm>
#include <initializer_list>

#include "../core/text.h"
#include "../core/unicode.h"

namespace thoughtgraph {
namespace {

struct Range {
  char32_t first, last;
};

bool isWithin(char32_t code, std::initializer_list<Range> ranges) {
  return std::ranges::any_of(ranges, [code](Range range) { return code >= range.first && code <= range.last; });
}

}  // namespace

bool isWordCharacter(char32_t code) {
  if (code < 0xC0) return code < 0x80 && isAlphanumeric(static_cast<char>(code));
  return !isWithin(code, {{0xD7, 0xD7},
                          {0xF7, 0xF7},
                          {0x60C, 0x60C},
                          {0x61B, 0x61F},
                          {0x6D4, 0x6D4},
                          {0x964, 0x965},
                          {0x2000, 0x2BFF},
                          {0x2E00, 0x2E7F},
                          {0x3000, 0x3004},
                          {0x3008, 0x303F},
                          {0x30FB, 0x30FB},
                          {0xFE00, 0xFE6F},
                          {0xFEFF, 0xFF0F},
                          {0xFF1A, 0xFF20},
                          {0xFF3B, 0xFF40},
                          {0xFF5B, 0xFF65},
                          {0xFFE0, 0xFFFF},
                          {0x1F000, 0x1FAFF}});
}

bool isUnspaced(char32_t code) {
  return code >= 0xE00 && isWithin(code, {{0xE00, 0x109F},
                                          {0x1780, 0x17FF},
                                          {0x3005, 0x3007},
                                          {0x3040, 0x9FFF},
                                          {0xAC00, 0xD7AF},
                                          {0xF900, 0xFAFF},
                                          {0xFF66, 0xFF9F},
                                          {0x20000, 0x3FFFF}});
}

bool isWhiteSpace(char32_t code) {
  if (code < 0x80) return isSpace(static_cast<char>(code));
  return isWithin(code, {{0xA0, 0xA0}, {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F}, {0x3000, 0x3000}});
}

char32_t lowerCaseOf(char32_t code) {
  if (code < 0x80) return static_cast<char32_t>(toLower(static_cast<char>(code)));
  if (code == U'İ') return 'i';
  if (isWithin(code, {{0xC0, 0xD6}, {0xD8, 0xDE}, {0x391, 0x3AB}, {0x410, 0x42F}})) return code + 0x20;
  if (isWithin(code, {{0x400, 0x40F}})) return code + 0x50;
  if (isWithin(code, {{0x100, 0x137}, {0x14A, 0x177}, {0x218, 0x21B}, {0x490, 0x4BF}, {0x1EA0, 0x1EFF}}))
    return code | 1;
  if (isWithin(code, {{0x139, 0x148}, {0x179, 0x17E}})) return code + (code & 1);
  return code;
}

char32_t folded(char32_t code) {
  if (isWhiteSpace(code)) return ' ';
  if (code < 0x80) return lowerCaseOf(code);
  if (code == U'’' || code == U'‘') return '\'';
  if (code == U'ς') return U'σ';
  return isWithin(code, {{0x2010, 0x2013}}) ? '-' : lowerCaseOf(code);
}

std::string foldedText(std::string_view text) {
  std::string out;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = characterAt(text, at);
    at += size;
    if (!isWhiteSpace(code) || !(out.empty() || out.back() == ' ')) appendUtf8(out, folded(code));
  }
  if (out.ends_with(' ')) out.pop_back();
  return out;
}

}  // namespace thoughtgraph
