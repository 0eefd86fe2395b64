#include "unicode.h"

#include <array>

namespace thoughtgraph {

Character characterAt(std::string_view text, size_t at) {
  constexpr Character kStray{kReplacementCharacter, 1};
  constexpr std::array<char32_t, 5> kSmallestOfSize{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(text[at]);
  if (lead < 0x80) return {lead, 1};
  if (lead < 0xC2 || lead > 0xF4) return kStray;

  const size_t size = size_t{2} + (lead >= 0xE0) + (lead >= 0xF0);
  if (text.size() - at < size) return kStray;
  char32_t code = lead & (0xFFU >> (size + 1));
  for (size_t i = 1; i < size; ++i) {
    const auto next = static_cast<unsigned char>(text[at + i]);
    if ((next & 0xC0) != 0x80) return kStray;
    code = (code << 6) | (next & 0x3F);
  }
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kSmallestOfSize[size] || code > 0x10FFFF || surrogate ? kStray : Character{code, size};
}

void appendUtf8(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int following = 1 + (code >= 0x800) + (code >= 0x10000);
  out += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string validUtf8(std::string_view text) {
  std::string out;
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    if (static_cast<unsigned char>(text[at]) < 0x80) {
      ++at;
    } else if (const size_t size = characterAt(text, at).size; size > 1) {
      at += size;
    } else {
      out.append(text, copied, at - copied);
      appendUtf8(out, kReplacementCharacter);
      copied = ++at;
    }
  }
  return out.append(text, copied);
}

size_t utf16Length(std::string_view text) {
  size_t units = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    units += static_cast<size_t>((byte & 0xC0) != 0x80) + static_cast<size_t>(byte >= 0xF0);
  }
  return units;
}

}  // namespace thoughtgraph
