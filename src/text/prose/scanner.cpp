#include "scanner.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../graphemes.h"
#include "../letters.h"
#include "number_format.h"

namespace thoughtgraph::prose {
namespace {

constexpr std::u32string_view kZeros = U"٠۰०০๐";
constexpr std::u32string_view kFractions = U"½¼¾⅓⅔";

/// The code folded, with digits and their separators as ASCII.
char32_t plainOf(char32_t code) {
  if (code < 0x80) return lowerCaseOf(code);
  for (const char32_t zero : kZeros) {
    if (code >= zero && code <= zero + 9) return '0' + code - zero;
  }
  if (code == U'٫' || code == U'٬') return code == U'٫' ? U'.' : U',';
  return code == U'−' ? U'-' : lowerCaseOf(code);
}

bool isFigure(char32_t code) { return code >= '0' && code <= '9'; }

/// Whether the byte is a grapheme by itself, which most are, and so needs no Unicode.
bool isLoneAscii(std::string_view text, size_t at) {
  return at < text.size() && (text[at] & 0x80) == 0 && (at + 1 == text.size() || (text[at + 1] & 0x80) == 0);
}

/// The plain base of the next grapheme, and the bytes up to its end. Past the end of the text it is 0.
Character plainAt(std::string_view text, size_t at) {
  if (isLoneAscii(text, at)) return {static_cast<char32_t>(isSpace(text[at]) ? ' ' : toLower(text[at])), 1};
  const Graphemes graphemes(text, at);
  if (graphemes.atEnd()) return {0, 0};
  const char32_t base = graphemes.base();
  // Full-width punctuation stays as it is: "100，200" is two numbers.
  const bool isPunctuation = base < 0x80 && base != ' ' && !isWordCharacter(base);
  const char32_t written = characterAt(text, graphemes.span().start).code;
  return {isPunctuation && written >= U'﹐' ? written : plainOf(base), graphemes.span().end - at};
}

void appendPlain(std::string& out, const Graphemes& graphemes) {
  for (const char32_t code : graphemes.codes()) appendUtf8(out, plainOf(code));
}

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
    auto [separator, size] = plainAt(text, at);
    // Among full-width digits, the full-width marks are a number's own.
    if (at > 0 && !isDigit(text[at - 1]) && (separator == U'，' || separator == U'．')) separator = '.';
    size_t end = at + size;
    const bool groups = separator == '\'' || (separator == ' ' && text[at] != '\n' && text[at] != '\t');
    if (!groups && separator != '.' && separator != ',' && separator != ':' && separator != '/') return at;
    const size_t digits = skipDigits(text, end);
    inThousands = inThousands && groups && digits == 3;
    if (digits == 0 || (groups && !inThousands)) return at;
    at = end;
  }
}

/// One of the marks that Latin, Greek and Cyrillic letters are composed with.
bool isAccent(char32_t code) { return code >= 0x300 && code < 0x370; }

/// The bytes of a grapheme, the same for all its spellings. A letter with accents has two.
uint32_t lengthOf(std::u32string_view codes) {
  uint32_t length = 0;
  for (const char32_t code : codes) length += isAccent(code) ? 0 : 1U + (code >= 0x80) + (code >= 0x800);
  return codes.size() > 1 ? std::max(length, 2U) : length;
}

std::string_view withoutEnding(std::string_view word) {
  static constexpr std::string_view kEndings[] = {"ies", "ied", "s", "ment", "ing", "ed", "e", "y"};
  for (const std::string_view ending : kEndings) {
    if (word.size() >= ending.size() + 3 && word.back() == ending.back() && word.ends_with(ending) &&
        !word.ends_with("ss"))
      word.remove_suffix(ending.size());
  }
  return word;
}

/// Enough for "terminates" to meet "termination", in any language that inflects at the end.
uint32_t stemOf(std::string_view word) {
  constexpr size_t kStemLength = 6;
  size_t end = 0;
  while (end < kStemLength && isLoneAscii(word, end)) ++end;
  for (size_t count = end; end < word.size(); end += characterAt(word, end).size) {
    if (!isAccent(characterAt(word, end).code) && ++count > kStemLength) break;
  }
  return static_cast<uint32_t>(mixed(hashOf(word.substr(0, end)), 0));
}

void readWord(std::string_view text, Token& token, std::string& word) {
  word.clear();
  bool afterLowerCase = false;
  bool hasDigit = false;
  size_t at = token.span.start;
  for (; isLoneAscii(text, at) && isLetter(text[at]); ++at) {
    if (word.empty()) token.isCapitalised = isUpper(text[at]);
    token.isCoined |= afterLowerCase && isUpper(text[at]);
    afterLowerCase = isLower(text[at]);
    word += toLower(text[at]);
    ++token.length;
    token.span.end = at + 1;
  }
  const bool hasEnded = isLoneAscii(text, at) && !isDigit(text[at]);
  for (Graphemes next(text, hasEnded ? text.size() : at); isWordCharacter(next.base()) && !isUnspaced(next.base());
       next.advance()) {
    if (isFigure(plainOf(next.base())) && !hasDigit) {
      // "USD200", "v1.2" and "Doc2" are two tokens.
      const Role role = meaningOf(word).role;
      if (word == "v" || role == Role::Currency || role == Role::Reference) break;
      hasDigit = true;
    }
    const bool isUpperCase = isCapital(next.base());
    if (word.empty()) token.isCapitalised = isUpperCase;
    token.isCoined |= hasDigit || (isUpperCase && afterLowerCase);
    afterLowerCase = !isUpperCase;
    appendPlain(word, next);
    token.length += lengthOf(next.codes());
    token.span.end = next.span().end;
  }
  token.spelling = hashOf(word);
  token.meaning = meaningOfHash(token.spelling);
  const std::string_view bare = hasDigit ? word : withoutEnding(word);
  token.form = static_cast<uint32_t>(mixed(hashOf(bare), 0));
  token.code = token.isCoined ? static_cast<uint32_t>(token.spelling) : stemOf(bare);
}

}  // namespace

Tokens::Tokens(std::string_view text, Span stretch, const NumberFormat& numberFormat)
    : text_(text.substr(0, stretch.end)), numberFormat_(&numberFormat) {
  constexpr size_t kBytesPerToken = 4;
  tokens_.reserve(std::min<size_t>(stretch.size() / kBytesPerToken, 1024));
  std::string word;
  for (size_t at = stretch.start;;) {
    while (isLoneAscii(text_, at) && isSpace(text_[at])) ++at;
    if (isLoneAscii(text_, at) && isLetter(text_[at])) {
      const bool isGlued = !tokens_.empty() && tokens_.back().span.end == at;
      Token& token = tokens_.emplace_back(Token{.span = {at, at}, .kind = Token::Kind::Word, .isGlued = isGlued});
      readWord(text_, token, word);
      at = token.span.end;
      continue;
    }
    const Graphemes first(text_, at);
    if (first.atEnd()) break;
    const auto [code, size] = plainAt(text_, at);
    if (code == ' ') {
      at += size;
      continue;
    }
    Token token{first.span(), code};
    token.isGlued = !tokens_.empty() && tokens_.back().span.end == at;
    // ".5", unlike the point of "No.5".
    const bool mayLead = !token.isGlued || tokens_.back().isAmong(U"([-+±<>=~$€£");
    if (isFigure(code) || (code == '.' && mayLead && isFigure(plainAt(text_, at + size).code))) {
      token.kind = Token::Kind::Digits;
      token.span.end = endOfDigits(text_, token.span.start);
      token.length = static_cast<uint32_t>(token.span.size());
      token.spelling = hashOf(token.span.of(text_));
    } else if (code > 0x7F && kFractions.find(code) != std::u32string_view::npos) {
      token.kind = Token::Kind::Digits;
      token.length = lengthOf(first.codes());
    } else if (isWordCharacter(code) && !isUnspaced(code)) {
      token.kind = Token::Kind::Word;
      readWord(text_, token, word);
    } else {
      token.kind = isUnspaced(code) ? Token::Kind::Unspaced : Token::Kind::Mark;
      std::string sign;
      appendPlain(sign, first);
      token.meaning = meaningOf(sign);
      token.length = lengthOf(first.codes());
      token.spelling = hashOf(sign);
      if (first.codes().size() > 1) token.code = static_cast<uint32_t>(token.spelling);
      token.form = token.code;
    }
    tokens_.push_back(token);
    at = token.span.end;
  }
}

std::string Tokens::spelling(size_t index) const {
  std::string out;
  const Span span = (*this)[index].span;
  if (std::ranges::all_of(span.of(text_), isAlphanumeric)) return lowercase(span.of(text_));
  for (Graphemes next(span.of(text_)); !next.atEnd(); next.advance()) {
    if (const size_t fraction = kFractions.find(next.base()); fraction != std::u32string_view::npos) {
      out += std::string_view("1/21/43/41/32/3").substr(3 * fraction, 3);
    } else if (isFigure(plainOf(next.base()))) {
      out += static_cast<char>(plainOf(next.base()));  // without the keycap around it
    } else {
      appendPlain(out, next);
    }
  }
  return out;
}

}  // namespace thoughtgraph::prose
