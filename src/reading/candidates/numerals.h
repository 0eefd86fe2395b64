#pragma once

#include <cstdint>
#include <string_view>

#include "candidate.h"

/// Numbers whose digits a double would lose: the long id, the postcode 02134, the version 1.10.
namespace thoughtgraph::reading {

/// What a reader of JSON makes of them.
enum class Numerals : uint8_t {
  Rounded,  ///< numbers, for readers that want nothing else
  Kept,     ///< strings, where they have a leading zero or would be rounded
  Marked,   ///< marked strings, wherever the spelling would change, for a schema to settle
};

/// A marked numeral is a string of this byte and then the digits.
inline constexpr char kNumeralMark = '\0';

constexpr bool isPastExactIntegers(double number) {
  constexpr double kLargestSafeInteger = 9007199254740991.0;
  return number > kLargestSafeInteger || number < -kLargestSafeInteger;
}

/// Whether a double cannot be trusted to hold the whole part of the number.
bool wouldBeRounded(std::string_view written);

/// Whether the text has such a number anywhere.
bool holdsRoundedNumber(std::string_view text);

/// Whether the number that is so written is read as a string.
bool staysText(std::string_view written, Numerals numerals);

/// The digits of a marked numeral; empty for any other value.
std::string_view markedDigits(const Value& value);

/// The value with each marked numeral in it as Numerals::Kept would have read it.
Value unmarked(const Value& value, Repairs& repairs);

}  // namespace thoughtgraph::reading
