#include "decoration.h"

#include "../../core/unicode.h"
#include "scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr char32_t kKeycap = 0x20E3;

bool isPictograph(char32_t code) {
  return (code >= 0x2190 && code <= 0x21FF) || (code >= 0x2300 && code <= 0x23FF) ||
         (code >= 0x2500 && code <= 0x2BFF) || (code >= 0x1F000 && code <= 0x1FAFF) ||
         (code >= 0xE0020 && code <= 0xE007F) || code == kKeycap;
}

}  // namespace

std::string withoutDecoration(const CleanText& clean) {
  std::string text(clean.text());
  bool opensLine = true;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = characterAt(text, at);
    if (isPictograph(code)) {
      text.replace(at, size, size, ' ');
      if (code == kKeycap) text[at] = '.';
      if (opensLine && byteAt(text, at + size) != '\n') text[at] = '-';
    } else if (code == '-' && !opensLine && clean.inReply({at, at + 1}).of(clean.reply()) == "—") {
      text[at] = kLongDash;
    }
    opensLine = code == '\n' || (opensLine && code == ' ');
    at += size;
  }
  return text;
}

}  // namespace thoughtgraph::reading
