#include "scanner.h"

#include <algorithm>

#include "../../text/letters.h"
#include "../../core/text.h"
#include "../../core/unicode.h"
#include "habits.h"

namespace thoughtgraph::merging {
namespace {

constexpr std::u32string_view kZeros = U"٠۰०০๐０";
constexpr std::u32string_view kFractions = U"½¼¾⅓⅔";

/// The folded character, with digits and their separators as ASCII. Past the end it is 0.
Character plainAt(std::string_view text, size_t at) {
  if (at >= text.size()) return {0, 0};
  if (static_cast<unsigned char>(text[at]) < 0x80) {
    return {static_cast<char32_t>(isSpace(text[at]) ? ' ' : toLower(text[at])), 1};
  }
  const auto [code, size] = characterAt(text, at);
  for (const char32_t zero : kZeros) {
    if (code >= zero && code <= zero + 9) return {'0' + code - zero, size};
  }
  if (code == U'٫' || code == U'٬') return {code == U'٫' ? U'.' : U',', size};
  return {code == U'−' ? U'-' : folded(code), size};
}

bool isFigure(char32_t code) { return code >= '0' && code <= '9'; }

/// Moves past digits, and says how many there were.
size_t skipDigits(std::string_view text, size_t& at) {
  size_t count = 0;
  for (; isFigure(plainAt(text, at).code); ++count) at += plainAt(text, at).size;
  return count;
}

size_t endOfDigits(std::string_view text, size_t at) {
  const bool isPhoneNumber = at > 0 && text[at - 1] == '+';
  const size_t first = skipDigits(text, at);
  if (plainAt(text, at).code == '-') {
    size_t end = at + plainAt(text, at).size;
    const size_t second = skipDigits(text, end);
    if (second > 0 && second <= 2 && plainAt(text, end).code == '-') {
      end += plainAt(text, end).size;
      const size_t third = skipDigits(text, end);
      if ((first == 4 && third == 2) || (first <= 2 && third == 4)) return end;
    }
  }
  for (bool inThousands = first <= 3 && !isPhoneNumber;;) {
    const auto [separator, size] = plainAt(text, at);
    size_t end = at + size;
    const bool groups = separator == '\'' || (separator == ' ' && text[at] != '\n' && text[at] != '\t');
    if (!groups && separator != '.' && separator != ',' && separator != ':' && separator != '/') return at;
    const size_t digits = skipDigits(text, end);
    inThousands = inThousands && groups && digits == 3;
    if (digits == 0 || (groups && !inThousands)) return at;
    at = end;
  }
}

/// Enough for "terminates" to meet "termination", in any language that inflects at the end.
uint32_t stemOf(std::string_view word) {
  for (const std::string_view ending : {"ies", "s", "ment", "ing", "ed", "e", "y"}) {
    if (word.size() >= ending.size() + 3 && word.ends_with(ending)) word.remove_suffix(ending.size());
  }
  constexpr size_t kStemLength = 6;
  size_t end = 0;
  for (size_t count = 0; count < kStemLength && end < word.size(); ++count) end += characterAt(word, end).size;
  return static_cast<uint32_t>(mixed(hashOf(word.substr(0, end)), 0));
}

void readWord(std::string_view text, Token& token) {
  std::string word;
  size_t& at = token.span.end = token.span.start;
  bool afterLowerCase = false;
  bool hasDigit = false;
  for (Character plain{}; isWordCharacter((plain = plainAt(text, at)).code) && !isUnspaced(plain.code);) {
    if (isFigure(plain.code) && !hasDigit) {
      // "USD200", "v1.2" and "Doc2" are two tokens.
      const Role role = meaningOf(word).role;
      if (word == "v" || role == Role::Currency || role == Role::Reference) break;
      hasDigit = true;
    }
    const bool isCapital = !isFigure(plain.code) && characterAt(text, at).code != plain.code && plain.code != U'σ';
    if (word.empty()) token.isCapitalised = isCapital;
    token.isCoined |= hasDigit || (isCapital && afterLowerCase);
    afterLowerCase = !isCapital;
    appendUtf8(word, plain.code);
    at += plain.size;
  }
  token.meaning = meaningOf(word);
  token.code = token.isCoined ? static_cast<uint32_t>(hashOf(word)) : stemOf(word);
}

}  // namespace

Tokens::Tokens(std::string_view text, Span stretch, const Habits& habits)
    : text_(text.substr(0, stretch.end)), habits_(&habits) {
  for (size_t at = stretch.start; at < stretch.end;) {
    const auto [code, size] = plainAt(text_, at);
    if (code == ' ') {
      at += size;
      continue;
    }
    Token token{{at, at + size}, code};
    token.isGlued = !tokens_.empty() && tokens_.back().span.end == at;
    // ".5", unlike the point of "No.5".
    const bool mayLead = !token.isGlued || tokens_.back().isAmong(U"([-+±<>=~$€£");
    if (isFigure(code) || (code == '.' && mayLead && isFigure(plainAt(text_, at + size).code))) {
      token.kind = Token::Kind::Digits;
      token.span.end = endOfDigits(text_, at);
    } else if (code > 0x7F && kFractions.find(code) != std::u32string_view::npos) {
      token.kind = Token::Kind::Digits;
    } else if (isWordCharacter(code) && !isUnspaced(code)) {
      token.kind = Token::Kind::Word;
      readWord(text_, token);
    } else {
      token.kind = isUnspaced(code) ? Token::Kind::Unspaced : Token::Kind::Mark;
      token.meaning = meaningOf(token.span.of(text_));
    }
    tokens_.push_back(token);
    at = token.span.end;
  }
}

std::string Tokens::spelling(size_t index) const {
  std::string out;
  const Span span = (*this)[index].span;
  for (size_t at = span.start; at < span.end;) {
    const auto [code, size] = plainAt(text_, at);
    if (const size_t fraction = kFractions.find(code); fraction != std::u32string_view::npos) {
      out += std::string_view("1/21/43/41/32/3").substr(3 * fraction, 3);
    } else {
      appendUtf8(out, code);
    }
    at += size;
  }
  return out;
}

}  // namespace thoughtgraph::merging
