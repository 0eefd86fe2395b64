#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../text/prose/figures.h"
#include "form.h"

/// The numbers that a quote states.
namespace thoughtgraph::extraction {

/// A quote, taken apart. The tokens reach a little past its ends.
struct ScannedQuote {
  std::string_view text;
  const prose::Tokens& tokens;
  std::vector<prose::Figure> figures;
  Span span;
};

/// With its sign. Nothing for a date, a time or a version.
std::optional<double> amountOf(const prose::Figure& figure, std::string_view text);

/// Whether the quote has the number, in digits or words. Where the field names a scale or a unit, as in "in millions"
/// or "months", the number may be in those.
bool statesAmount(const ScannedQuote& quote, const FormField& field, double number);

/// How the number goes against the field's type, `minimum` or `maximum`; empty if it does not.
std::string breachOfBounds(const FormField& field, double number);

}  // namespace thoughtgraph::extraction
