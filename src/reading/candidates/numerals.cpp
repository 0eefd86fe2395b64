#include "numerals.h"

#include <utility>

#include "../../core/json.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kAlwaysExactDigits = 15;

std::string significantDigits(std::string_view written) {
  std::string digits;
  for (const char c : written.substr(0, written.find_first_of("eE"))) {
    if (isDigit(c) && (c != '0' || !digits.empty())) digits += c;
  }
  digits.resize(digits.find_last_not_of('0') + 1);
  return digits;
}

}  // namespace

bool wouldBeRounded(std::string_view written) {
  const bool hasExponent = written.find_first_of("eE") != kNowhere;
  if (!hasExponent && written.size() <= kAlwaysExactDigits) return false;
  const auto number = parseNumber(written);
  if (!number) return true;
  // 6.02e23 is a measure, and reads back as it was written.
  return isPastExactIntegers(*number) &&
         (!hasExponent || significantDigits(written) != significantDigits(formatNumber(*number)));
}

bool holdsRoundedNumber(std::string_view text) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (!isDigit(text[at])) continue;
    const size_t start = std::exchange(at, endOfNumber(text, at));
    if (wouldBeRounded(Span{start, at}.of(text))) return true;
  }
  return false;
}

bool staysText(std::string_view written, Numerals numerals) {
  if (numerals == Numerals::Rounded) return false;
  const std::string_view digits = written.substr(isDigit(written[0]) ? 0 : 1);
  if ((digits.starts_with('0') && isDigit(byteAt(digits, 1))) || wouldBeRounded(written)) return true;
  return numerals == Numerals::Marked && !std::ranges::all_of(written, isDigit) &&
         formatNumber(parseNumber(written).value_or(0)) != written;
}

std::string_view markedDigits(const Value& value) {
  const std::string_view text = value.text();
  return text.starts_with(kNumeralMark) && endOfNumber(text, 1) == text.size() ? text.substr(1) : std::string_view();
}

Value unmarked(const Value& value, Repairs& repairs) {
  if (const std::string_view digits = markedDigits(value); !digits.empty()) {
    if (!staysText(digits, Numerals::Kept)) return parseNumber(digits).value_or(0);
    repairs.add(Repair::Digits);
    return digits;
  }
  Value::Array items = value.items();
  for (Value& item : items) item = unmarked(item, repairs);
  Value::Object members = value.members();
  for (auto& [key, member] : members) member = unmarked(member, repairs);
  return value.isArray() ? Value(std::move(items)) : value.isObject() ? Value(std::move(members)) : value;
}

}  // namespace thoughtgraph::reading
