#include "amounts.h"

#include <algorithm>
#include <cmath>

#include "../../core/json.h"
#include "../../core/text.h"

namespace thoughtgraph::extraction {
namespace {

using prose::Figure;
using prose::Role;

/// Amounts are scaled in floating point, which costs their last digits.
bool isSame(double a, double b) { return std::abs(a - b) <= 1e-14 * std::abs(a); }

/// The scales and units that a field's name and description speak of.
std::vector<prose::Meaning> measuresOf(const FormField& field) {
  std::string words = lowercase(field.name + " " + field.description);
  std::ranges::replace_if(words, [](char c) { return !isLetter(c) && (c & 0x80) == 0; }, ' ');
  std::vector<prose::Meaning> measures;
  for (std::string_view word : split(words, ' ')) {
    if (word.ends_with('s') && prose::meaningOf(word).role == Role::None) word.remove_suffix(1);
    const prose::Meaning meaning = prose::meaningOf(word);
    if (meaning.role == Role::Scale || meaning.role == Role::Unit) measures.push_back(meaning);
  }
  return measures;
}

/// What the amount may be written as in a field that has these measures.
std::vector<double> readingsOf(double amount, uint16_t unit, const std::vector<prose::Meaning>& measures) {
  std::vector<double> readings;
  bool isConverted = false;
  bool namesItsUnit = false;
  for (const prose::Meaning& measure : measures) {
    if (measure.role == Role::Scale) {
      double scaled = amount;
      for (size_t power = 0; power < measure.value; ++power) scaled /= 10;
      readings.push_back(scaled);
      continue;
    }
    namesItsUnit |= measure.value == unit;
    const prose::Conversion from = prose::conversionOf(unit);
    const prose::Conversion to = prose::conversionOf(measure.value);
    if (from.unit == 0 || from.unit != to.unit) continue;
    readings.push_back(amount * from.factor / to.factor);
    isConverted = true;
  }
  // "Two years" is not 2 in a field of months.
  if (!isConverted || namesItsUnit) readings.push_back(amount);
  if (unit == prose::meaningOf("%").value) readings.push_back(amount / 100);
  return readings;
}

/// Accounts write a negative amount in brackets.
bool isInBrackets(Span figure, std::string_view text) {
  return figure.start > 0 && text[figure.start - 1] == '(' && text.substr(figure.end).starts_with(')');
}

/// The numbers that are no quantity: "Section 4", the year of a date, both ends of "10-20".
bool statesPlainly(const ScannedQuote& quote, double number) {
  for (size_t at = 0; at < quote.tokens.size(); ++at) {
    const Span span = quote.tokens[at].span;
    if (span.end <= quote.span.start || span.start >= quote.span.end) continue;
    // The lexicon has this word as a unit of time.
    if (number == 2 && quote.tokens.spelling(at) == "second") return true;
    if (quote.tokens[at].kind != prose::Token::Kind::Digits) continue;
    const auto holdsIt = [&](const Figure& figure) {
      return figure.span.start <= span.start && span.end <= figure.span.end && amountOf(figure, quote.text);
    };
    if (std::ranges::any_of(quote.figures, holdsIt)) continue;
    std::string digits = quote.tokens.spelling(at);
    std::ranges::replace_if(digits, [](char c) { return contains("/:", c); }, '-');
    for (const std::string_view piece : split(digits, '-')) {
      if (parseNumber(piece) == number) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<double> amountOf(const Figure& figure, std::string_view text) {
  if (figure.isDate) return std::nullopt;
  if (figure.amount == 0) {
    // "A year" and "third" have no amount of their own.
    constexpr uint64_t kLastOrdinal = 10;
    for (uint64_t number = 0; number <= kLastOrdinal; ++number) {
      if (figure.value == prose::valueOf(number)) return static_cast<double>(number);
    }
    return std::nullopt;
  }
  const std::string_view written = figure.span.of(text);
  const std::string_view lead = written.substr(0, written.find_first_of("0123456789"));
  const bool hasSign = written.starts_with('-') || lead.ends_with('-') || contains(lead, "−") || contains(lead, "–");
  return hasSign ? -figure.amount : figure.amount;
}

bool statesAmount(const ScannedQuote& quote, const FormField& field, double number) {
  const std::vector<prose::Meaning> measures = measuresOf(field);
  for (const Figure& figure : quote.figures) {
    const std::optional<double> amount = amountOf(figure, quote.text);
    if (!amount) continue;
    for (const double reading : readingsOf(*amount, figure.unit, measures)) {
      if (isSame(reading, number) || (isInBrackets(figure.span, quote.text) && isSame(-reading, number))) return true;
    }
  }
  return statesPlainly(quote, number);
}

std::string breachOfBounds(const FormField& field, double number) {
  if (field.kind == FormField::Kind::Integer && number != std::trunc(number)) return "the value is not a whole number";
  const auto bound = [&](const char* key) { return field.schema[key].isNumber() ? field.schema[key].number() : NAN; };
  const bool isOutside = number < bound("minimum") || number <= bound("exclusiveMinimum") ||
                         number > bound("maximum") || number >= bound("exclusiveMaximum");
  return isOutside ? "the value is outside the field's bounds" : "";
}

}  // namespace thoughtgraph::extraction
