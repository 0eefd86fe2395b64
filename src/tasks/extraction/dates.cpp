#include "dates.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/text.h"

namespace thoughtgraph::extraction {
namespace {

using prose::Figure;
using prose::Token;
using prose::Tokens;

constexpr size_t kLastDay = 31;

size_t dayOf(const Figure& date) {
  for (size_t day = 1; day <= kLastDay; ++day) {
    if (date.value == prose::valueOf(date.month, day)) return day;
  }
  return 0;
}

bool isInCalendar(size_t year, size_t month, size_t day) {
  const bool isLeap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  const bool isShort = month == 4 || month == 6 || month == 9 || month == 11;
  return day >= 1 && day <= (month == 2 ? (isLeap ? 29U : 28U) : isShort ? 30U : kLastDay);
}

/// The day that stands a few words before a month, as in "the first day of" or "the 4 th day of". 0 if none does.
size_t dayBefore(const Tokens& tokens, Span month) {
  constexpr size_t kReach = 5;
  size_t at = 0;
  while (at < tokens.size() && tokens[at].span.start < month.start) ++at;
  for (const size_t first = at - std::min(at, kReach); at > first;) {
    --at;
    if (tokens[at].kind == Token::Kind::Digits)
      return static_cast<size_t>(parseNumber(tokens.spelling(at)).value_or(0));
    if (tokens[at].meaning.role != prose::Role::Ordinal) continue;
    // "twenty-first"
    const prose::Meaning tens = tokens[at - (tokens[at - 1].isAmong(U"-") ? 2 : 1)].meaning;
    return tokens[at].meaning.value + (tens.role == prose::Role::Numeral ? tens.value : 0);
  }
  return 0;
}

/// The runs of digits and of letters.
std::vector<std::string> runsIn(std::string_view text) {
  std::vector<std::string> runs;
  char last = ' ';
  for (const char c : text) {
    if (isAlphanumeric(c) && (!isAlphanumeric(last) || isDigit(c) != isDigit(last))) runs.emplace_back();
    if (isAlphanumeric(c)) runs.back() += toLower(c);
    last = c;
  }
  return runs;
}

}  // namespace

std::string isoDateOf(const Figure& date) {
  const size_t day = dayOf(date);
  if (!date.isDate || date.unit == 0 || !isInCalendar(date.unit, date.month, day)) return "";
  const auto twoDigits = [](size_t number) { return (number < 10 ? "-0" : "-") + std::to_string(number); };
  return std::to_string(date.unit) + twoDigits(date.month) + twoDigits(day);
}

bool hasDayAndMonth(const ScannedQuote& quote, const Figure& date, const Figure& wanted) {
  const prose::Hash day =
      dayOf(date) == 0 ? prose::valueOf(date.month, dayBefore(quote.tokens, date.span)) : date.value;
  return day == wanted.value || date.other == wanted.value;
}

bool hasInShortForm(std::string_view text, const Figure& wanted) {
  std::vector<std::string> runs = runsIn(text);
  const size_t count = runs.size();
  runs.resize(count + 3);
  const auto is = [&](size_t at, size_t number) {
    return runs[at].size() <= 2 && !runs[at].empty() &&
           parseNumber(runs[at].substr(runs[at][0] == '0' ? 1 : 0)) == number;
  };
  const auto namesMonth = [&](size_t at) {
    const prose::Meaning meaning = prose::meaningOf(runs[at]);
    return meaning.role == prose::Role::Month && meaning.value == wanted.month;
  };
  const std::string year = std::to_string(wanted.unit);
  const size_t day = dayOf(wanted);
  std::string compact = isoDateOf(wanted);
  std::erase(compact, '-');
  for (size_t at = 0; at < count; ++at) {
    if (runs[at] == compact) return true;
    if (runs[at] == year && (is(at + 1, wanted.month) || namesMonth(at + 1)) && is(at + 2, day)) return true;
    const auto startsRange = [&](size_t first) {
      return contains(text, runs[first] + "–" + runs[first + 1]) || contains(text, runs[first] + "-" + runs[first + 1]);
    };
    if (namesMonth(at) && (is(at + 1, day) || is(at + 2, day)) && runs[at + 3] == year && startsRange(at + 1))
      return true;
    if (!is(at, day)) continue;
    if (namesMonth(at + 1) && (runs[at + 2] == year || runs[at + 2] == year.substr(2))) return true;
    if (namesMonth(at + 2) && runs[at + 3] == year && startsRange(at)) return true;
  }
  return false;
}

bool hasInDigits(std::string_view text, const Figure& wanted, bool withYear) {
  const auto is = [](std::string_view digits, size_t number) {
    return digits == std::to_string(number) || (number < 10 && digits == "0" + std::to_string(number));
  };
  if (wanted.unit < 1900 || wanted.unit >= 2100) return false;
  std::string spaced(text);
  std::ranges::replace_if(spaced, [](char c) { return !isDigit(c) && !contains("./-", c); }, ' ');
  for (std::string_view written : split(spaced, ' ')) {
    const size_t at = written.find_first_of("./-");
    if (at == std::string_view::npos) continue;
    const char mark = written[at];
    // Without a year, 5.3 is a number and 3-5 a range.
    if (!withYear && mark != '/' && !(mark == '.' && written.ends_with('.'))) continue;
    if (written.ends_with('.')) written.remove_suffix(1);
    const std::vector<std::string_view> parts = split(written, mark);
    if (parts.size() != (withYear ? 3 : 2)) continue;
    if (withYear && (parts[2].size() != 2 || !is(parts[2], wanted.unit % 100))) continue;
    if (is(parts[0], dayOf(wanted)) && is(parts[1], wanted.month)) return true;
    if (mark != '.' && is(parts[0], wanted.month) && is(parts[1], dayOf(wanted))) return true;
  }
  return false;
}

}  // namespace thoughtgraph::extraction
