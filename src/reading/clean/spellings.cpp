#include "spellings.h"

#include <array>
#include <charconv>
#include <utility>

#include "scan.h"

namespace thoughtgraph::reading {

std::optional<std::string> plainCharacter(char32_t code) {
  constexpr char32_t kFullWidthOffset = 0xFEE0;
  if (code == U'＂') return std::string(1, kCurlyQuote);
  if (code >= U'！' && code <= U'～') return std::string(1, static_cast<char>(code - kFullWidthOffset));
  if (code >= 0x2000 && code <= 0x200A) return " ";
  if ((code >= 0x200B && code <= 0x200F) || (code >= 0x202A && code <= 0x202E)) return "";
  static constexpr auto kGroups = std::to_array<std::pair<std::u32string_view, std::string_view>>({
      {U"\u00A0\u202F\u205F\u3000", " "},
      {U"\u00AD\u2060\uFEFF\uFE0F", ""},
      {U"\u0085\u2028\u2029", "\n"},
      {U"‐‑‒–—−•◦▪●‣", "-"},
      {U"“”„«»「」″", "\x01"},
      {U"‘’‚′", "\x02"},
      {U"…⋯", "..."},
      {U"、،", ","},
      {U"。", "."},
      {U"【⟦〔", "["},
      {U"】⟧〕", "]"},
      {U"→⇒➡⟶", "->"},
      {U"≤", "<="},
      {U"×", " x "},
      {U"∅", "{}"},
      {U"∩", " intersection "},
      {U"✅✔✓❌✗", " "},
  });
  for (const auto& [group, plain] : kGroups) {
    if (group.find(code) != kNowhere) return std::string(plain);
  }
  return std::nullopt;
}

std::optional<std::string> plainEntity(std::string_view name) {
  static constexpr auto kNamed = std::to_array<std::pair<std::string_view, char32_t>>({
      {"quot", U'“'},
      {"apos", U'’'},
      {"lt", '<'},
      {"gt", '>'},
      {"amp", '&'},
      {"nbsp", ' '},
      {"minus", '-'},
      {"hellip", U'…'},
      {"ldquo", U'“'},
      {"rdquo", U'”'},
  });
  uint32_t code = 0;
  if (name.starts_with('#')) {
    const bool isHex = toLower(byteAt(name, 1)) == 'x';
    std::from_chars(name.data() + (isHex ? 2 : 1), name.data() + name.size(), code, isHex ? 16 : 10);
    if (code == '"') code = U'“';
  }
  for (const auto& [known, itsCode] : kNamed) {
    if (known == name) code = itsCode;
  }
  if (code >= ' ' && code < 0x7F) return std::string(1, static_cast<char>(code));
  return plainCharacter(code);
}

std::optional<std::string_view> plainHtmlTag(std::string_view name, bool closing) {
  if (isWordAmong(name, " b i u em strong code span ")) return "";
  if (isWordAmong(name, " br p div pre ul ol table thead tbody ")) return "\n";
  if (isWordAmong(name, " li ")) return closing ? "" : "\n- ";
  if (isWordAmong(name, " tr ")) return closing ? "" : "\n|";
  if (isWordAmong(name, " td th ")) return closing ? "|" : "";
  return std::nullopt;
}

std::optional<std::string_view> plainLatexSymbol(std::string_view name) {
  static constexpr auto kGroups = std::to_array<std::pair<std::string_view, std::string_view>>({
      {" left right big bigl bigr bigg displaystyle ", ""},
      {" quad qquad space hline ", " "},
      {" dots ldots cdots vdots ", "..."},
      {" emptyset varnothing ", "{}"},
      {" lbrack ", "["},
      {" rbrack ", "]"},
      {" lbrace ", "{"},
      {" rbrace ", "}"},
      {" to rightarrow implies ", "->"},
      {" le leq ", "<="},
      {" cap ", " intersection "},
  });
  for (const auto& [group, plain] : kGroups) {
    if (isWordAmong(name, group)) return plain;
  }
  return std::nullopt;
}

bool isLatexStyle(std::string_view name) {
  return isWordAmong(name, " text textbf textit texttt textrm mathbf mathrm mathtt mathit boldsymbol mbox underline ");
}

}  // namespace thoughtgraph::reading
