#include "figures.h"

#include <algorithm>

#include "../../core/text.h"
#include "numbering.h"

namespace thoughtgraph::prose {
namespace {

using Kind = Token::Kind;

/// `digits` times ten to the `power`, so that "1.5 million" and "1,500,000" are exactly equal.
struct Number {
  uint64_t digits = 0;
  int power = 0;

  Hash hash() const {
    Number least = *this;
    for (; least.digits > 0 && least.digits % 10 == 0; least.digits /= 10) ++least.power;
    return mixed(least.digits, least.digits == 0 ? 0 : static_cast<uint64_t>(least.power));
  }
};

/// Nothing for digits that are no quantity, such as 1.2.3 or 10:30. Three digits after a lone mark are thousands,
/// unless it is `decimalMark`.
std::optional<Number> quantityIn(std::string_view text, char decimalMark = 0) {
  constexpr size_t kLongestQuantity = 19;
  if (text.size() > kLongestQuantity || text.find_first_of(":/-") != std::string_view::npos) return std::nullopt;
  const size_t first = text.find_first_not_of("0123456789");
  const size_t last = text.find_last_not_of("0123456789");
  Number number;
  if (last != std::string_view::npos) {
    const size_t tail = text.size() - last - 1;
    const bool mayGroup = tail == 3 && first > 0 && first <= 3 && text[0] != '0' && text[last] != decimalMark;
    const bool isDecimal = first == last ? !mayGroup : text[first] != text[last];
    if (isDecimal) number.power = -static_cast<int>(tail);
    if (!isDecimal && (tail != 3 || (first != last && last - first < 3))) return std::nullopt;
  }
  for (const char c : text) {
    if (isDigit(c)) number.digits = (number.digits * 10) + static_cast<uint64_t>(c - '0');
  }
  return number;
}

/// A half or a quarter in hundredths, else 0.
uint64_t hundredthsIn(std::string_view digits) {
  if (digits == "1/2") return 50;
  if (digits == "1/4") return 25;
  return digits == "3/4" ? 75 : 0;
}

bool isNumeral(const Token& token) { return token.meaning.role == Role::Numeral || token.meaning.role == Role::Vague; }

/// "two hundred and fifty thousand", "三十五".
uint64_t readSpelledNumber(const Tokens& tokens, size_t& at) {
  uint64_t total = 0;
  uint64_t group = 0;
  uint64_t small = 0;
  for (const size_t start = at; at < start + 16; ++at) {
    const Token& token = tokens[at];
    const bool afterScale = at > start && tokens[at - 1].meaning.role == Role::Scale;
    const bool afterTens = small >= 20 && small % 10 == 0;
    if (isNumeral(token) && (small == 0 || (afterTens && token.meaning.value < 10))) {
      small += token.meaning.value;
    } else if (token.meaning.role == Role::Scale) {
      uint64_t scale = 1;
      for (size_t i = 0; i < token.meaning.value; ++i) scale *= 10;
      if (token.meaning.value < (token.kind == Kind::Unspaced ? 4 : 3)) {
        group += std::max<uint64_t>(small, 1) * scale;
      } else {
        total += std::max<uint64_t>(group + small, 1) * scale;
        group = 0;
      }
      small = 0;
    } else if (!isNumeral(tokens[at + 1]) ||
               !((afterTens && token.isAmong(U"-") && tokens[at + 1].meaning.value < 10) ||
                 (afterScale && tokens.spelling(at) == "and"))) {
      break;
    }
  }
  return total + group + small;
}

/// The unit after a number, as in `30 days`, `30-day`, `["30"] business days`. Moves past it if there is one.
uint16_t readUnit(const Tokens& tokens, size_t& at) {
  for (size_t next = at; next < at + 5; ++next) {
    const Token& token = tokens[next];
    if (token.kind == Kind::Unspaced && tokens[next + 1].kind == Kind::Unspaced) {
      if (const Meaning pair = meaningOf(tokens.spelling(next) + tokens.spelling(next + 1)); pair.isUnit()) {
        at = next + 2;
        return pair.value;
      }
    }
    if (token.meaning.isUnit()) {
      // In "5 $20 notes" the sign belongs to the next number, and in "$5 per day" the day is no unit.
      if (token.meaning.role == Role::Currency && tokens[next + 1].kind == Kind::Digits && tokens[next + 1].isGlued &&
          token.kind != Kind::Unspaced)
        return 0;
      if (tokens.spelling(next - 1) == "per" && tokens.spelling(next) != "cent") return 0;
      at = next + 1;
      return token.meaning.value;
    }
    if (token.meaning.role != Role::Qualifier && !(token.isGlued && token.isAmong(U"\"”')]-*+"))) break;
  }
  return 0;
}

/// "3 pm", "3:00 p.m." and "15:00" are one time.
std::optional<Hash> readTime(const Tokens& tokens, size_t& at) {
  std::string digits = tokens.spelling(at);
  const size_t mark = std::min(digits.find_first_not_of("0123456789"), digits.size());
  if (mark > 2 || (mark != digits.size() && mark + 3 != digits.size())) return std::nullopt;
  std::string half = tokens.spelling(at + 1);
  const bool isDotted = half.size() == 1 && tokens[at + 2].isAmong(U".");
  if (isDotted) half += tokens.spelling(at + 3);
  const bool hasHalf = half == "am" || half == "pm";
  // The German "am" leads on to a day or a place: "3 am Montag".
  if (half == "am" && !isDotted && tokens[at + 2].kind == Kind::Digits) return std::nullopt;
  if (!hasHalf && !contains(digits, ':')) return std::nullopt;
  uint64_t hour = quantityIn(digits.substr(0, mark)).value_or(Number()).digits;
  if (hasHalf) hour = (hour % 12) + (half == "pm" ? 12 : 0);
  at += !hasHalf ? 1 : isDotted ? 4 : 2;
  return mixed(hashOf(mark == digits.size() ? "00" : digits.substr(mark + 1)), hour);
}

/// Money shows its own convention by the side of its sign: "€2,500" and "2.500 €" are thousands in any text.
char decimalMarkAt(const Tokens& tokens, size_t at, bool followsCurrency) {
  const char mark = tokens.numberFormat().decimalMark;
  // "1.250,-" has no cents.
  if (tokens[at + 1].isGlued && tokens[at + 1].isAmong(U",") && tokens[at + 2].isGlued && tokens[at + 2].isAmong(U"-"))
    return '\0';
  if (mark == ',') return followsCurrency ? '\0' : mark;
  if (tokens[at + 1].isAmong(U"%")) return '.';
  return !followsCurrency && tokens[at + 1].meaning.role == Role::Currency ? '\0' : mark;
}

bool isNegative(const Tokens& tokens, size_t at) {
  if (!tokens[at].isGlued || !tokens[at - 1].isAmong(U"-")) return false;
  if (tokens[at - 1].isGlued)
    return tokens[at - 2].isAmong(U"(,;|=") || (tokens[at - 2].isAmong(U"\"") && tokens[at - 3].kind != Kind::Word);
  if (tokens[at - 2].kind != Kind::Digits) return true;
  // "10 -20" is a range. After a date or a larger number, or with cents, it is the next column.
  const std::optional<Number> before = quantityIn(tokens.spelling(at - 2));
  const std::optional<Number> own = quantityIn(tokens.spelling(at));
  return !before || !own || own->power == -2 || (before->power == own->power && before->digits > own->digits);
}

/// What goes on after a number's digits or words: "and a half", "million", and in "1億2000万" smaller amounts.
Number withRest(Number number, const Tokens& tokens, size_t& at) {
  const bool hasHalf =
      tokens[at + 2].spelling == hashOf("half") && tokens.spelling(at) == "and" && tokens[at + 1].length == 1;
  if (hasHalf && number.power == 0) {
    number = {(number.digits * 10) + 5, -1};
    at += 3;
  }
  const auto readScales = [&](size_t& from) {
    int power = 0;
    for (const size_t end = from + 2; from < end && tokens[from].meaning.role == Role::Scale; ++from)
      power += tokens[from].meaning.value;
    return power;
  };
  number.power += readScales(at);
  while (tokens[at - 1].kind == Kind::Unspaced && tokens[at - 1].meaning.role == Role::Scale && tokens[at].isGlued) {
    const auto smaller = tokens[at].kind == Kind::Digits ? quantityIn(tokens.spelling(at)) : std::nullopt;
    size_t end = at + 1;
    const int power = readScales(end);
    constexpr int kMostDigits = 12;
    if (!smaller || smaller->power != 0 || power >= number.power || number.power > kMostDigits) break;
    for (; number.power > power; --number.power) number.digits *= 10;
    number.digits += smaller->digits;
    at = end;
  }
  return number;
}

/// Reads the number itself, in digits or words or both, and notes in `figure` how firm it is without a unit.
std::optional<Number> readNumber(const Tokens& tokens, size_t& at, bool isMoney, Figure& figure) {
  const Token& first = tokens[at];
  if (first.kind != Kind::Digits) {
    const size_t start = at;
    const uint64_t number = readSpelledNumber(tokens, at);
    figure.isLoose =
        first.kind == Kind::Unspaced || (at == start + 1 && (first.meaning.role != Role::Numeral || number == 2));
    // A number may be repeated in digits: "thirty (30)".
    const auto again = tokens[at + 1].kind == Kind::Digits ? quantityIn(tokens.spelling(at + 1)) : std::nullopt;
    if (again && again->hash() == valueOf(number) && tokens[at].isAmong(U"(") && tokens[at + 2].isAmong(U")")) {
      at += 3;
      figure.isLoose = false;
    }
    if (first.meaning.role == Role::Scale && tokens.spelling(start - 2) == "half") return Number{5 * number, -1};
    return tokens[at].spelling == hashOf("and") ? withRest({number}, tokens, at) : Number{number};
  }
  const std::string digits = tokens.spelling(at);
  if (const auto time = isMoney ? std::nullopt : readTime(tokens, at)) {
    figure.value = *time;
    return std::nullopt;
  }
  std::optional<Number> number = hundredthsIn(digits) > 0 ? Number{hundredthsIn(digits), -2}
                                                          : quantityIn(digits, decimalMarkAt(tokens, at, isMoney));
  figure.value = hashOf(digits);
  if (number && number->power == 0 && hundredthsIn(tokens.spelling(at + 1)) > 0) {
    number = {(number->digits * 100) + hundredthsIn(tokens.spelling(++at)), -2};
  }
  const Token& next = tokens[++at];
  const std::string suffix =
      next.isGlued || (isMoney && next.isCapitalised && next.length == 1 && number && number->power < 0)
          ? " " + tokens.spelling(at) + " "
          : "none";
  if (!number) return number;
  if (isMoney ? contains(" m mm b ", suffix) : tokens[at].isCapitalised && contains(" m b ", suffix)) {
    number->power += suffix == " b " ? 9 : 6;
    ++at;
  } else if (contains(" st nd rd th ", suffix)) {
    ++at;
  }
  // The scale word applies to both ends of a range: "1-2 million".
  const bool isRange = (tokens[at].isAmong(U"-") || tokens.spelling(at) == "to") && tokens[at + 1].kind == Kind::Digits;
  if (isRange && tokens[at + 2].meaning.role == Role::Scale && digits.size() <= tokens[at + 1].length) {
    number->power += tokens[at + 2].meaning.value;
  }
  return withRest(*number, tokens, at);
}

/// "a year", "third".
std::optional<FigureReading> readLoose(const Tokens& tokens, size_t at) {
  const Token& token = tokens[at];
  const bool isOrdinal = token.meaning.role == Role::Ordinal;
  const Meaning next = tokens[at + 1].meaning;
  if (!isOrdinal && !(next.role == Role::Unit && token.length <= 5 &&
                      contains(" a an ein eine einem einen un une una ", " " + tokens.spelling(at) + " "))) {
    return std::nullopt;
  }
  const bool isHalf = !isOrdinal && tokens[at - 1].spelling == hashOf("half");
  const Number number = isHalf ? Number{5, -1} : Number{isOrdinal ? token.meaning.value : 1U};
  Figure figure{token.span, number.hash()};
  if (isHalf) figure.amount = 0.5;
  figure.isLoose = true;
  if (!isOrdinal) {
    figure.unit = next.value;
    const auto [unit, factor] = conversionOf(figure.unit);
    figure.other = mixed(Number{number.digits * factor, number.power}.hash(), unit);
  }
  return FigureReading{at + 1, figure};
}

std::optional<FigureReading> readOnce(const Tokens& tokens, size_t at, bool startsClause) {
  if (auto date = readDate(tokens, at, startsClause)) return date;
  const Token& first = tokens[at];
  // A minus may follow the currency sign: "$-500".
  const bool hasInnerSign = tokens[at + 1].isAmong(U"-") && tokens[at + 1].isGlued && tokens[at + 2].isGlued;
  const size_t amount = at + (hasInnerSign ? 2 : 1);
  const bool isMoney = first.meaning.role == Role::Currency && first.kind != Kind::Unspaced &&
                       tokens[amount].kind == Kind::Digits && (first.kind == Kind::Mark || first.length == 3);
  const bool leadsScale = first.meaning.role == Role::Scale && (first.isAmong(U"十") || tokens.spelling(at - 1) == "a");
  if (!isMoney && first.kind != Kind::Digits && !isNumeral(first) && !leadsScale) return readLoose(tokens, at);
  if (first.kind == Kind::Digits ? isNumbering(tokens, at, startsClause)
                                 : !isMoney && tokens[at - 1].meaning.role == Role::Reference) {
    return FigureReading{at + 1, std::nullopt};
  }

  Figure figure{first.span};
  size_t end = isMoney ? amount : at;
  const std::optional<Number> number = readNumber(tokens, end, isMoney, figure);
  if (isMoney) {
    figure.unit = first.meaning.value;
    if (tokens[end].meaning.role == Role::Currency && tokens[end].meaning.value == figure.unit &&
        tokens[end].kind != Kind::Mark)
      ++end;
  } else {
    figure.unit = readUnit(tokens, end);
  }
  if (figure.unit != 0) figure.isLoose = false;
  figure.mayBeCitation =
      figure.unit == 0 && first.length <= 2 && tokens[at - 1].isAmong(U"[") && tokens[at + 1].isAmong(U"]");
  if (number) {
    const bool mayBeBullet = startsClause && (first.kind == Kind::Word || tokens.numberFormat().gluesBullets);
    const bool followsSign = !mayBeBullet && isNegative(tokens, at);
    const bool hasSign = followsSign || (isMoney && hasInnerSign);
    if (followsSign) figure.span.start = tokens[at - 1].span.start;
    figure.value = number->hash() + (hasSign ? 1 : 0);
    figure.amount = static_cast<double>(number->digits);
    for (int power = number->power; power != 0; power += power > 0 ? -1 : 1) figure.amount *= power > 0 ? 10 : 0.1;
    const auto [unit, factor] = conversionOf(figure.unit);
    if (unit != 0 && !hasSign) figure.other = mixed(Number{number->digits * factor, number->power}.hash(), unit);
  }
  figure.span.end = tokens[end - 1].span.end;
  return FigureReading{end, figure};
}

}  // namespace

Hash valueOf(uint64_t number) { return Number{number}.hash(); }

std::optional<FigureReading> readFigure(const Tokens& tokens, size_t at, bool startsClause) {
  // Most words start no figure, unless as the article of "a year".
  const Role role = tokens[at].meaning.role;
  if (tokens[at].kind != Kind::Digits && role <= Role::Qualifier && tokens[at + 1].meaning.role != Role::Unit)
    return std::nullopt;
  std::optional<FigureReading> reading = readOnce(tokens, at, startsClause);
  if (!reading || !reading->figure || !isNumeral(tokens[at]) || !tokens[reading->end].isAmong(U"(")) return reading;
  // "ten percent (10%)" is one figure.
  Figure& figure = *reading->figure;
  const std::optional<FigureReading> again = readOnce(tokens, reading->end + 1, false);
  if (again && again->figure && tokens[again->end].isAmong(U")") && again->figure->value == figure.value &&
      again->figure->unit == figure.unit) {
    figure.span.end = tokens[again->end].span.end;
    reading->end = again->end + 1;
  }
  return reading;
}

bool standsFor(const Figure& written, const Figure& wanted) {
  if (written.isDate != wanted.isDate) return false;
  if (!wanted.isDate && wanted.other != 0 && wanted.other == written.other) return true;
  // Two dates in digits are read the same way round.
  const bool isOtherReading =
      wanted.isDate &&
      (written.other == 0 ? written.value == wanted.other : wanted.other == 0 && written.other == wanted.value);
  return (written.value == wanted.value || isOtherReading) &&
         (wanted.unit == 0 || wanted.unit == (written.unit == 0 ? written.impliedUnit : written.unit));
}

}  // namespace thoughtgraph::prose
