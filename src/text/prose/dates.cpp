#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "figures.h"

namespace thoughtgraph::prose {
namespace {

/// 0 unless the text is one to four digits.
size_t smallNumber(std::string_view digits) {
  if (digits.size() > 4 || !std::ranges::all_of(digits, isDigit)) return 0;
  size_t number = 0;
  for (const char digit : digits) number = (number * 10) + static_cast<size_t>(digit - '0');
  return number;
}

bool isYear(size_t number) { return number >= 1000 && number < 3000; }

/// Reads the parts of a date. Each method moves on only if it finds its part.
struct DateReader {
  const Tokens& tokens;
  size_t at;

  size_t number(size_t least, size_t most) {
    const size_t value = tokens[at].kind == Token::Kind::Digits ? smallNumber(tokens.spelling(at)) : 0;
    if (value < least || value > most) return 0;
    ++at;
    return value;
  }

  bool skipIf(bool isThere) {
    if (isThere) ++at;
    return isThere;
  }

  bool skip(std::u32string_view marks) { return skipIf(tokens[at].isAmong(marks)); }

  bool skipWord(std::string_view words) {
    return skipIf(tokens[at].kind == Token::Kind::Word && contains(words, " " + tokens.spelling(at) + " "));
  }

  size_t day() {
    const size_t value = number(1, 31);
    if (value > 0 && tokens[at].isGlued) skipWord(" st nd rd th er º ");
    return value;
  }

  size_t month() {
    const Token& token = tokens[at];
    if (token.meaning.role != Role::Month) return 0;
    if (!token.isCapitalised && contains(" may march mar ", " " + tokens.spelling(at) + " ")) return 0;
    ++at;
    return token.meaning.value;
  }

  size_t year() {
    DateReader ahead = *this;
    if (tokens[at - 1].length <= 4 && tokens[at - 1].meaning.role == Role::Month) ahead.skip(U".");
    if (!ahead.skip(U",-")) ahead.skipWord(" de of ");
    const size_t value = ahead.number(1000, 2999);
    if (value == 0 || tokens[ahead.at].meaning.role == Role::Currency) return 0;
    at = ahead.at;
    return value;
  }

  size_t numberBefore(std::u32string_view sign, size_t least, size_t most) {
    return tokens[at + 1].isAmong(sign) && number(least, most) > 0 ? smallNumber(tokens.spelling(at++ - 1)) : 0;
  }
};

FigureReading dateOf(const DateReader& reader, size_t start, size_t year, size_t month, size_t day) {
  Figure date{{reader.tokens[start].span.start, reader.tokens[reader.at - 1].span.end}, valueOf(month, day)};
  date.unit = static_cast<uint16_t>(year);
  date.month = static_cast<uint8_t>(month);
  date.isDate = true;
  return {reader.at, date};
}

/// 2024-03-05, 5.3.2024, 3/5/24.
std::optional<FigureReading> inDigits(const Tokens& tokens, size_t at) {
  const std::string text = tokens.spelling(at);
  const size_t mark = text.find_first_of("-./");
  if (mark == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> parts = split(text, text[mark]);
  if (parts.size() != 3) return std::nullopt;
  size_t day = smallNumber(parts[0]);
  size_t month = smallNumber(parts[1]);
  size_t year = smallNumber(parts[2]);
  const bool yearLeads = isYear(day);
  if (yearLeads) std::swap(day, year);
  if (text[mark] == '/' && parts[2].size() == 2 && !yearLeads) year += 2000;
  if (month > 12 && !yearLeads) std::swap(day, month);
  if (!isYear(year) || month < 1 || month > 12 || day < 1 || day > 31) return std::nullopt;
  FigureReading date = dateOf({tokens, at + 1}, at, year, month, day);
  // NOLINTNEXTLINE(readability-suspicious-call-argument,bugprone-unchecked-optional-access): the American reading
  if (!yearLeads && text[mark] != '.' && day <= 12) date.figure->other = valueOf(day, month);
  return date;
}

}  // namespace

Hash valueOf(size_t month, size_t day) { return mixed(hashOf("date") + month, day); }

std::optional<FigureReading> readDate(const Tokens& tokens, size_t at, bool startsClause) {
  if (DateReader reader{tokens, at}; const size_t month = reader.month()) {
    if (const size_t year = reader.year()) return dateOf(reader, at, year, month, 0);
    if (tokens[at].length <= 4) reader.skip(U".");
    reader.skipWord(" the ");
    const size_t day = reader.day();
    if (day == 0 || tokens[reader.at].meaning.isUnit()) return std::nullopt;
    const size_t year = reader.year();
    return dateOf(reader, at, year, month, day);
  }
  if (tokens[at].kind != Token::Kind::Digits) return std::nullopt;
  if (auto date = inDigits(tokens, at)) return date;

  if (DateReader reader{tokens, at}; const size_t day = reader.day()) {
    const bool mayBeNumbering = reader.skip(U".") && startsClause;
    reader.skip(U"-");
    reader.skipWord(" day ");
    reader.skipWord(" of de ");
    if (const size_t month = reader.month()) {
      const size_t year = reader.year();
      // "2. March" may be an item of a list.
      if (year == 0 && mayBeNumbering) return std::nullopt;
      return dateOf(reader, at, year, month, day);
    }
  }
  DateReader reader{tokens, at};
  const size_t year = reader.numberBefore(U"年년", 1000, 2999);
  const size_t month = reader.numberBefore(U"月월", 1, 12);
  if (month == 0) return std::nullopt;
  const size_t day = reader.numberBefore(U"日号일", 1, 31);
  return dateOf(reader, at, year, month, day);
}

}  // namespace thoughtgraph::prose
