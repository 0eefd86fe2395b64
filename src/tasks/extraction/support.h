#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../text/prose/figures.h"
#include "form.h"

/// Whether a value follows from its quote.
namespace thoughtgraph::extraction {

/// A value in its field's own form; or null, and why.
struct Support {
  Value value;
  std::string fault;
};

/// Checks values against places in one text.
class ValueChecker {
 public:
  /// `shown` is what the model was shown of the text. It tells how numbers are written, and which year is meant.
  ValueChecker(std::string_view text, const std::vector<Span>& shown);

  /// A boolean or a choice is the model's reading of the quote, so only its form is checked.
  Support check(const FormField& field, const Value& written, Span quote) const;

  /// The dates and amounts in a stretch of the text.
  std::vector<prose::Figure> figuresIn(Span stretch) const;

 private:
  struct Month {
    int year;
    int month;  ///< 0 for a year by itself
  };

  Support checkText(const std::string& value, Span quote) const;
  Support checkNumber(const FormField& field, const Value& written, Span quote) const;
  Support checkDate(const std::string& written, Span quote) const;
  /// Whether the text names only the date's year, or a date near it.
  bool impliesYearOf(const prose::Figure& date) const;

  std::string_view text_;
  std::vector<std::string_view> shown_;
  prose::NumberFormat format_;
  mutable std::optional<std::vector<Month>> years_;  ///< those that the text names
};

/// The same for values that differ only in case, spacing and punctuation.
std::string keyOf(const Value& value);

}  // namespace thoughtgraph::extraction
