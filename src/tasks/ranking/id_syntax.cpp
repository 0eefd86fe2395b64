#include "id_syntax.h"

#include <algorithm>

#include "../../core/text.h"

namespace thoughtgraph::ranking {

void skipAny(std::string_view& rest, std::string_view characters) {
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(characters)));
}

bool skipWord(std::string_view& rest, std::string_view word) {
  if (!startsWithIgnoringCase(rest, word)) return false;
  rest.remove_prefix(word.size());
  return true;
}

std::optional<double> takeNumber(std::string_view& rest) {
  constexpr size_t kMostDigits = 6;
  size_t size = 0;
  double number = 0;
  for (; size < rest.size() && size < kMostDigits && isDigit(rest[size]); ++size)
    number = (number * 10) + (rest[size] - '0');
  const std::string_view after = rest.substr(size);
  const bool goesOn =
      !after.empty() && (isAlphanumeric(after[0]) || (after.size() > 1 && after[0] == '.' && isDigit(after[1])));
  if (size == 0 || goesOn) return std::nullopt;
  rest = after;
  return number;
}

std::optional<double> takeMarkedId(std::string_view& text) {
  std::string_view rest = text;
  skipAny(rest, "[(#");
  if (skipWord(rest, "item") || skipWord(rest, "id")) skipAny(rest, " :#[");
  const auto id = rest.size() < text.size() ? takeNumber(rest) : std::nullopt;
  if (!id || rest.starts_with(',')) return std::nullopt;
  skipAny(rest, "])");
  text = rest;
  return id;
}

void skipSeparator(std::string_view& rest, bool isInBrackets) {
  for (size_t before = std::string_view::npos; before != rest.size();) {
    before = rest.size();
    skipAny(rest, " \t,;>=#()\"'\x01\x02");
    if (isInBrackets) skipAny(rest, "\r\n");
    for (const char* word : {"->", "→", "≻", "&gt;", "and ", "then ", "item ", "id "}) skipWord(rest, word);
  }
}

std::optional<double> takePlace(std::string_view& text) {
  std::string_view rest = text;
  bool isNamed = skipWord(rest, "rank ");
  const size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
  std::string_view number = rest.substr(0, digits);
  const auto place = takeNumber(number);
  rest.remove_prefix(digits);
  for (const char* ending : {"st", "nd", "rd", "th", " place"}) isNamed |= skipWord(rest, ending);
  const bool isMarked = skipWord(rest, ". ") || skipWord(rest, ") ") || skipWord(rest, ": ");
  if (!place || !number.empty() || !(isMarked || (isNamed && (rest.empty() || isSpace(rest[0]))))) return std::nullopt;
  skipAny(rest, isMarked ? " \t" : " \t-");
  text = rest;
  return place;
}

}  // namespace thoughtgraph::ranking
