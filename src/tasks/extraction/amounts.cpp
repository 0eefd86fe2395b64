#include "amounts.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "../../core/json.h"
#include "../../core/text.h"
#include "things.h"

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
  std::string_view before;
  for (std::string_view word : split(words, ' ')) {
    // In "leave per year", the year is not what the value is given in.
    const bool isRate = before == "per" || before == "a" || before == "each" || before == "every";
    before = word;
    if (word.ends_with('s') && prose::meaningOf(word).role == Role::None) word.remove_suffix(1);
    const prose::Meaning meaning = prose::meaningOf(word);
    if (!isRate && (meaning.role == Role::Scale || meaning.isUnit())) measures.push_back(meaning);
  }
  return measures;
}

double powerOfTen(size_t power) { return power == 0 ? 1 : 10 * powerOfTen(power - 1); }

bool hasScaleWord(const ScannedQuote& quote, Span figure) {
  for (size_t at = 0; at < quote.tokens.size(); ++at) {
    if (quote.tokens[at].meaning.role == Role::Scale && overlap(quote.tokens[at].span, figure)) return true;
  }
  return false;
}

/// What a heading such as "(in thousands)" before the quote multiplies its figures by; 1 if there is none.
double scaleOfTable(const ScannedQuote& quote) {
  constexpr size_t kReach = 4000;
  const std::string before =
      lowercase(Span{quote.span.start - std::min(quote.span.start, kReach), quote.span.end}.of(quote.text));
  const size_t thousands = before.rfind("in thousands") + 1;
  const size_t millions = before.rfind("in millions") + 1;
  return thousands == millions ? 1 : powerOfTen(thousands > millions ? 3 : 6);
}

/// What the amount may be written as in a field that has these measures.
std::vector<double> readingsOf(double amount, const Figure& figure, const ScannedQuote& quote,
                               const std::vector<prose::Meaning>& measures) {
  const uint16_t unit = figure.unit;
  const bool isScaled = hasScaleWord(quote, figure.span);
  const bool isCents = unit == prose::meaningOf("cents").value;
  std::vector<double> readings;
  bool needsConverting = false;
  bool namesItsUnit = false;
  for (const prose::Meaning& measure : measures) {
    if (measure.role == Role::Scale) {
      readings.push_back(amount / powerOfTen(measure.value));
      needsConverting |= isScaled;
    } else if (measure.role == Role::Currency) {
      needsConverting |= isCents;
    } else {
      namesItsUnit |= measure.value == unit;
      needsConverting |= unit != 0 && prose::dimensionOf(unit) == prose::dimensionOf(measure.value);
      const prose::Conversion from = prose::conversionOf(unit);
      const prose::Conversion to = prose::conversionOf(measure.value);
      if (from.unit != 0 && from.unit == to.unit) readings.push_back(amount * from.factor / to.factor);
    }
  }
  // "Two years" is not 2 in a field of months, nor in one of days.
  if (!needsConverting || namesItsUnit) readings.push_back(amount);
  if (!needsConverting && !isScaled) readings.push_back(amount * scaleOfTable(quote));
  if (isCents || unit == prose::meaningOf("%").value) readings.push_back(amount / 100);
  return readings;
}

/// Accounts write a negative amount in brackets, or as a loss.
bool mayBeNegative(Span figure, std::string_view text) {
  constexpr size_t kReach = 24;
  if (figure.start > 0 && text[figure.start - 1] == '(' && text.substr(figure.end).starts_with(')')) return true;
  const std::string before = lowercase(Span{figure.start - std::min(figure.start, kReach), figure.start}.of(text));
  constexpr auto kWords = std::to_array<std::string_view>({"minus", "negative", "loss", "deficit"});
  return std::ranges::any_of(kWords, [&](std::string_view word) { return contains(before, word); });
}

/// "450,00-" on a bank statement, or "Balance: − 450".
bool hasSignApart(Span figure, std::string_view text) {
  const std::string_view after = text.substr(figure.end);
  const std::string_view written = figure.of(text);
  const bool hasCents = written.size() > 3 && contains(".,", written[written.size() - 3]) && isDigit(written.back());
  if (hasCents && after.starts_with('-') && (after.size() == 1 || isSpace(after[1]))) return true;
  const std::string_view before = text.substr(0, figure.start);
  return before.ends_with(": − ") || before.ends_with("| − ");
}

/// A row of a table that has lost its columns: "Widget 2 150.00" or "Tesco,12,450.00" may each be two numbers.
bool statesAsCell(const ScannedQuote& quote, size_t at, double number) {
  const std::string_view digits = quote.tokens[at].span.of(quote.text);
  const bool isCommaSeparated = quote.tokens[at].isGlued && quote.tokens[at - 1].isAmong(U",");
  if (!isCommaSeparated && !(contains(digits, ' ') && contains(digits, '.'))) return false;
  return std::ranges::any_of(split(digits, isCommaSeparated ? ',' : ' '),
                             [&](std::string_view cell) { return parseNumber(cell) == number; });
}

/// The numbers that are no quantity: "Section 4", the year of a date, both ends of "10-20".
bool statesPlainly(const ScannedQuote& quote, double number) {
  for (size_t at = 0; at < quote.tokens.size(); ++at) {
    const Span span = quote.tokens[at].span;
    if (span.end <= quote.span.start || span.start >= quote.span.end) continue;
    // The lexicon has this word as a unit of time.
    if (number == 2 && quote.tokens.spelling(at) == "second") return true;
    if (quote.tokens[at].isCoined) {  // "Net30"
      const std::string word = quote.tokens.spelling(at);
      if (parseNumber(word.substr(word.find_last_not_of("0123456789") + 1)) == number) return true;
    }
    if (quote.tokens[at].kind != prose::Token::Kind::Digits) continue;
    if (statesAsCell(quote, at, number)) return true;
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
  return hasSign || hasSignApart(figure.span, text) ? -figure.amount : figure.amount;
}

bool statesAmount(const ScannedQuote& quote, const FormField& field, double number) {
  const std::vector<prose::Meaning> measures = measuresOf(field);
  for (const Figure& figure : quote.figures) {
    const std::optional<double> amount = amountOf(figure, quote.text);
    if (!amount) continue;
    for (const double reading : readingsOf(*amount, figure, quote, measures)) {
      if (isSame(reading, number) || (isSame(-reading, number) && mayBeNegative(figure.span, quote.text))) return true;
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
