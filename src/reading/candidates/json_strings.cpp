#include "json_strings.h"

#include <charconv>

#include "../../core/unicode.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

bool isDoubleQuote(char c) { return c == '"' || c == kCurlyQuote; }

/// Whether what follows a quote fits the end of a string. If not, the quote is one that the model did not escape.
bool fitsEndOfString(std::string_view text, size_t afterQuote, Place place) {
  size_t at = skipWhile(text, afterQuote, isGap);
  const char next = byteAt(text, at);
  if (at == text.size() || isAnyOf(next, "}]`")) return true;
  if (place == Place::Key) return isAnyOf(next, ":=,");
  if (at > afterQuote && startsComment(text, at)) return true;
  const bool separated = next == ',' || next == ';';
  if (!separated && !startsLine(text, at)) return false;
  if (separated) at = skipWhile(text, at + 1, isGap);
  if (at == text.size() || isAnyOf(text[at], "}]") || startsComment(text, at) || text.substr(at).starts_with("..")) {
    return true;
  }
  if (place == Place::Member) return startsKey(text, at);
  const std::string_view word = text.substr(at, skipWhile(text, at, isLetter) - at);
  return word.empty() || isWordAmong(word, " true false null none ");
}

/// A last string that ends a sentence right before the last brace lacks only its quote.
StringEnd endWithoutQuote(std::string_view text, size_t start, StringEnd otherwise) {
  const size_t end = skipBackWhile(text, text.size(), [](char c) { return isGap(c) || c == '`'; });
  if (end <= start || text[end - 1] != '}' || contains(text.substr(start), '{')) return otherwise;
  const size_t last = skipBackWhile(text, end - 1, isGap);
  return last > start && isAnyOf(text[last - 1], ".!?") ? StringEnd{last, true, true} : otherwise;
}

std::optional<char32_t> unitAt(std::string_view text, size_t at) {
  if (at + 6 > text.size() || !text.substr(at).starts_with("\\u")) return std::nullopt;
  uint32_t unit = 0;
  const char* end = text.data() + at + 6;
  return std::from_chars(end - 4, end, unit, 16).ptr == end ? std::optional<char32_t>(unit) : std::nullopt;
}

}  // namespace

bool startsComment(std::string_view text, size_t at) {
  // Cleaning has taken the stars from "/* */".
  return byteAt(text, at) == '#' || (byteAt(text, at) == '/' && !isDigit(byteAt(text, at + 1)));
}

bool startsKey(std::string_view text, size_t at) {
  const std::string_view near = text.substr(at, kLongestKey);
  const size_t size = quoteSize(near, 0);
  if (size == 0) {
    const size_t end = skipWhile(near, 0, [](char c) { return isWordByte(c) || isAnyOf(c, " _-"); });
    return end > 0 && byteAt(near, end) == ':';
  }
  for (size_t i = size; i < near.size(); i += near[i] == '\\' && size == 1 ? 2 : 1) {
    if (isQuote(near[i]) && isDoubleQuote(near[i]) == isDoubleQuote(near[size - 1]) && !isLetter(byteAt(near, i + 1))) {
      const size_t next = skipWhile(near, i + 1, isGap);
      return next == near.size() || isAnyOf(near[next], ":=");
    }
  }
  return true;
}

size_t quoteSize(std::string_view text, size_t at) {
  if (isQuote(byteAt(text, at))) return 1;
  return byteAt(text, at) == '\\' && byteAt(text, at + 1) == '"' ? 2 : 0;
}

size_t exactEndOfString(std::string_view text, size_t open) {
  size_t at = open + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

StringEnd endOfString(std::string_view text, size_t open, Place place) {
  if (text[open] == '"' && place == Place::Member) {
    const size_t exact = exactEndOfString(text, open);
    if (exact < text.size() && fitsEndOfString(text, exact + 1, place)) return {exact, true};
  }
  const size_t size = quoteSize(text, open);
  const char opener = text[open + size - 1];
  StringEnd end{open + size};
  for (size_t& at = end.at; at < text.size() && (text[at] != '\n' || place != Place::Key); ++at) {
    if (quoteSize(text, at) != size) {
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      continue;
    }
    const char quote = text[at + size - 1];
    if (isDoubleQuote(quote) != isDoubleQuote(opener) || (quote != opener && place == Place::Item)) continue;
    end.closes = fitsEndOfString(text, at + size, place);
    if (end.closes) break;
    end.repaired |= quote == '"';
  }
  return end.closes || end.repaired || place != Place::Member ? end : endWithoutQuote(text, open + size, end);
}

std::string unescaped(std::string_view written) {
  std::string out;
  for (size_t at = 0; at < written.size(); ++at) {
    const char c = written[at];
    const char next = byteAt(written, at + 1);
    if (c == '\r' && next == '\n') continue;
    if (c != '\\') {
      out += c;
    } else if (const auto unit = unitAt(written, at)) {
      const auto low = *unit >= 0xD800 && *unit < 0xDC00 ? unitAt(written, at + 6) : std::nullopt;
      const bool isPair = low && *low >= 0xDC00 && *low < 0xE000;
      const char32_t alone = *unit >= 0xD800 && *unit < 0xE000 ? kReplacementCharacter : *unit;
      appendUtf8(out, isPair ? 0x10000 + ((*unit - 0xD800) << 10) + (*low - 0xDC00) : alone);
      at += isPair ? 11 : 5;
    } else if (const size_t named = std::string_view("nrtbf").find(next); named != kNowhere) {
      out += "\n\r\t\b\f"[named];
      ++at;
    } else {
      out += isAnyOf(next, "\"'\\/[]{}()_*-+.!#<>|&$`") ? written[++at] : c;
    }
  }
  return out;
}

}  // namespace thoughtgraph::reading
