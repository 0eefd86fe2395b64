#include "support.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../reading/candidates/numerals.h"
#include "../../text/letters.h"
#include "../../text/quotes.h"
#include "amounts.h"
#include "dates.h"
#include "records.h"
#include "things.h"

namespace thoughtgraph::extraction {
namespace {

using prose::Figure;
using prose::Tokens;
using Kind = FormField::Kind;

Support fault(std::string why) { return {{}, std::move(why)}; }

std::vector<std::string_view> viewsOf(std::string_view text, const std::vector<Span>& spans) {
  std::vector<std::string_view> views;
  views.reserve(spans.size());
  for (const Span& span : spans) views.push_back(span.of(text));
  return views;
}

/// The quote with the words next to it, since one that stops before "million" or starts after "not" says something
/// else.
Span widened(Span quote, std::string_view text) {
  constexpr size_t kReach = 24;
  Span wide{quote.start - std::min(quote.start, kReach), std::min(text.size(), quote.end + kReach)};
  while (wide.start > 0 && wide.start < quote.start && isAlphanumeric(text[wide.start - 1])) ++wide.start;
  while (wide.end < text.size() && wide.end > quote.end && isAlphanumeric(text[wide.end])) --wide.end;
  return wide;
}

/// What to scan for a quote's figures. The cells of a CSV line go one by one, or "2,150" would be one number.
std::vector<Span> stretchesFor(Span quote, std::string_view text) {
  std::vector<Span> cells = cellsAt(quote, text);
  return cells.empty() ? std::vector{widened(quote, text)} : cells;
}

std::vector<Figure> figuresOf(const Tokens& tokens, Span within) {
  std::vector<Figure> figures;
  for (size_t at = 0; at < tokens.size();) {
    const auto reading = prose::readFigure(tokens, at, false);
    if (reading && reading->figure && overlap(reading->figure->span, within)) figures.push_back(*reading->figure);
    at = reading ? std::max(reading->end, at + 1) : at + 1;
  }
  return figures;
}

/// The figure that is all of a model's text.
std::optional<Figure> soleFigureIn(std::string_view text) {
  const prose::NumberFormat format({&text, 1});
  const Span all{0, text.size()};
  const std::vector<Figure> figures = figuresOf(Tokens(text, all, format), all);
  return figures.size() == 1 && figures.front().span == all ? std::optional(figures.front()) : std::nullopt;
}

bool followsNegation(std::string_view text, size_t start) {
  constexpr size_t kReach = 8;
  const size_t from = start - std::min(start, kReach);
  const std::string before = " " + lowercase(singleLine(Span{from, start}.of(text)));
  constexpr auto kNegations = std::to_array<std::string_view>({" not", " non", " never", "n't", "n’t", " nicht", "不"});
  return std::ranges::any_of(kNegations, [&](std::string_view word) { return before.ends_with(word); });
}

/// The marks that make a name another: "C#" is not "C++", and "a.b@c.org" is not "ab@c.org".
std::string signsIn(std::string_view text) {
  std::string signs;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool isInWord = at > 0 && at + 1 < text.size() && isLower(text[at - 1]) && isLower(text[at + 1]);
    if (contains("#+@_", text[at]) || (text[at] == '.' && isInWord)) signs += text[at];
  }
  return signs;
}

/// Whether the words are only a piece of an address or a code: "roy@x.com" of "ann.roy@x.com", "A-12" of "A-12-B".
bool cutsAName(Span words, std::string_view text) {
  const std::string_view own = words.of(text);
  const auto goesOn = [&](size_t mark, size_t next, std::string_view marks) {
    return next < text.size() && mark < text.size() && contains(marks, text[mark]) && isAlphanumeric(text[next]);
  };
  if (contains(own, ' ')) return false;
  if (contains(own, '@')) {
    // A sentence may follow a full stop with no space.
    return goesOn(words.start - 1, words.start - 2, "._-+") ||
           (goesOn(words.end, words.end + 1, ".-") && !isUpper(text[words.end + 1]));
  }
  return std::ranges::any_of(own, isUpper) && std::ranges::any_of(own, isDigit) &&
         goesOn(words.end, words.end + 1, "-") && !isLower(text[words.end + 1]);
}

Support checkChoice(const FormField& field, const std::string& written) {
  for (const bool isExact : {true, false}) {
    for (const Value& choice : field.choices) {
      const std::string name = choice.isString() ? choice.text() : toJson(choice);
      if (isExact ? name == written : foldedText(name) == foldedText(written)) return {choice};
    }
  }
  return fault("the value is not one of the choices");
}

Support checkBoolean(const std::string& written) {
  const std::string word = lowercase(written);
  if (word == "true" || word == "yes") return {true};
  return word == "false" || word == "no" ? Support{false} : fault("the value is not true or false");
}

}  // namespace

ValueChecker::ValueChecker(std::string_view text, const std::vector<Span>& shown)
    : text_(text), shown_(viewsOf(text, shown)), format_(shown_) {}

Support ValueChecker::check(const FormField& field, const Value& written, Span quote) const {
  if (written.isArray() || written.isObject()) return fault("the value is not of the field's type");
  const std::string words = written.isString() ? singleLine(written.text()) : toJson(written);
  switch (field.kind) {
    case Kind::Text:
      return checkText(words, quote);
    case Kind::Date:
      return checkDate(words, quote);
    case Kind::Boolean:
      return checkBoolean(words);
    case Kind::Choice:
      return checkChoice(field, words);
    case Kind::Number:
    case Kind::Integer:
      break;
  }
  return checkNumber(field, written.isNumber() ? written : Value(words), quote);
}

std::vector<Figure> ValueChecker::figuresIn(Span stretch) const {
  return figuresOf(Tokens(text_, widened(stretch, text_), format_), stretch);
}

Support ValueChecker::checkText(const std::string& value, Span quote) const {
  const std::string_view quoted = quote.of(text_);
  const std::vector<QuoteMatch> matches = QuoteFinder(quoted).findAll(value);
  const char* why = nullptr;
  for (const QuoteMatch& match : matches) {
    const Span words{quote.start + match.span.start, quote.start + match.span.end};
    why = followsNegation(text_, words.start) ? "the value leaves out the negation before it"
          : cutsAName(words, text_)           ? "the value is only a piece of an address or a code"
                                              : nullptr;
    if (why) continue;
    // Where the model slipped, the source's own words stand.
    const size_t end = std::min(quoted.find_first_not_of("#+", match.span.end), quoted.size());
    const std::string_view own = Span{match.span.start, end}.of(quoted);
    return {match.hasSlips || signsIn(own) != signsIn(value) ? singleLine(own) : value};
  }
  if (why) return fault(why);
  if (const auto wanted = soleFigureIn(value)) {
    for (const Figure& figure : figuresIn(quote)) {
      if (!prose::standsFor(figure, *wanted)) continue;
      // Bare digits may be a code or a version, in which every zero counts.
      const std::string_view own = figure.span.of(text_);
      return {own.find_first_not_of("0123456789.") == std::string_view::npos ? std::string(own) : value};
    }
  }
  return fault("the value is not in the quote");
}

Support ValueChecker::checkNumber(const FormField& field, const Value& written, Span quote) const {
  std::optional<double> number = written.isNumber() ? written.number() : parseNumber(written.text());
  if (const auto figure = number ? std::nullopt : soleFigureIn(written.text()))
    number = amountOf(*figure, written.text());
  if (!number) return fault("the value is not a number");
  if (reading::isPastExactIntegers(*number))
    return fault("a number cannot hold all its digits, so the field should be text");
  if (std::string breach = breachOfBounds(field, *number); !breach.empty()) return fault(std::move(breach));
  for (const Span& stretch : stretchesFor(quote, text_)) {
    const Tokens tokens(text_, stretch, format_);
    if (statesAmount({text_, tokens, figuresOf(tokens, quote), quote}, field, *number)) return {*number};
  }
  return fault("the quote does not have this number");
}

Support ValueChecker::checkDate(const std::string& written, Span quote) const {
  constexpr size_t kIsoLength = 10;
  const bool hasTime = written.size() > kIsoLength && written[kIsoLength] == 'T';
  const auto wanted = soleFigureIn(hasTime ? written.substr(0, kIsoLength) : written);
  const std::string iso = wanted ? isoDateOf(*wanted) : "";
  // With `other`, it could be read two ways.
  if (!wanted || iso.empty() || (wanted->other != 0 && wanted->other != wanted->value))
    return fault("the value is not a whole date, as YYYY-MM-DD");
  for (const Span& stretch : stretchesFor(quote, text_)) {
    const Tokens tokens(text_, stretch, format_);
    const ScannedQuote scanned{text_, tokens, figuresOf(tokens, quote), quote};
    for (const Figure& date : scanned.figures) {
      const bool hasYear = date.isDate && (date.unit == 0 ? impliesYearOf(*wanted) : date.unit == wanted->unit);
      if (hasYear && hasDayAndMonth(scanned, date, *wanted)) return {iso};
    }
  }
  const std::string_view quoted = quote.of(text_);
  if (hasInShortForm(quoted, *wanted) || hasInDigits(quoted, *wanted, true)) return {iso};
  if (hasInDigits(quoted, *wanted, false) && impliesYearOf(*wanted)) return {iso};
  return fault("the quote does not have this day, month and year");
}

bool ValueChecker::impliesYearOf(const Figure& date) const {
  if (!years_) {
    years_.emplace();
    for (const std::string_view shown : shown_) {
      for (const Figure& figure : figuresIn(spanOf(shown, text_))) {
        const bool isBareYear =
            figure.unit == 0 && figure.span.size() == 4 && figure.amount >= 1900 && figure.amount < 2100;
        if (isBareYear) years_->push_back({static_cast<int>(figure.amount), 0});
        if (figure.isDate && figure.unit != 0) years_->push_back({figure.unit, figure.month});
      }
    }
  }
  // A statement of January 2025 has rows of December 2024.
  const auto isNear = [&](Month named) {
    constexpr int kMostMonths = 2;
    return named.month != 0 && std::abs((12 * (named.year - date.unit)) + named.month - date.month) <= kMostMonths;
  };
  const auto isItsYear = [&](Month named) { return named.year == date.unit; };
  return std::ranges::any_of(*years_, isNear) || (!years_->empty() && std::ranges::all_of(*years_, isItsYear));
}

std::string keyOf(const Value& value) {
  if (!value.isString()) return toJson(value);
  const std::string folded = foldedText(value.text());
  std::string key;
  for (size_t at = 0; at < folded.size(); ++at) {
    const bool isInNumber = at > 0 && isDigit(folded[at - 1]) && isDigit(folded[at + 1]);
    if (isInNumber || !contains(" .,;\"'", folded[at])) key += folded[at];
  }
  return key;
}

}  // namespace thoughtgraph::extraction
