#pragma once

#include <string>

#include "amounts.h"

/// The dates that a quote states.
namespace thoughtgraph::extraction {

/// As YYYY-MM-DD; empty unless it is a whole date of the calendar.
std::string isoDateOf(const prose::Figure& date);

/// Whether a date of the quote has the day and month of `wanted`. Its year is the caller's to check.
bool hasDayAndMonth(const ScannedQuote& quote, const prose::Figure& date, const prose::Figure& wanted);

/// Whether the text has the date in one of the short forms of tables and stamps: 05-Mar-25, 05MAR2025, 20250305,
/// 2025. 3. 5., or as an end of 5–7 March 2025 or March 3–5, 2025.
bool hasInShortForm(std::string_view text, const prose::Figure& wanted);

/// The same for digits that leave the century open (5.3.25, 3/5/62), or else the year (03/05, 5.3.).
bool hasInDigits(std::string_view text, const prose::Figure& wanted, bool withYear);

}  // namespace thoughtgraph::extraction
