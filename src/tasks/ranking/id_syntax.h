#pragma once

#include <optional>
#include <string_view>

/// The ways in which a reply writes ids and places. Each function takes what it reads off the front of the text.
namespace thoughtgraph::ranking {

void skipAny(std::string_view& rest, std::string_view characters);

bool skipWord(std::string_view& rest, std::string_view word);

/// Takes a whole number that is not the start of a word or of a decimal.
std::optional<double> takeNumber(std::string_view& rest);

/// Takes "[3]", "(3)", "#3", "Item 3" or "id: 3".
std::optional<double> takeMarkedId(std::string_view& text);

/// Takes what may stand between two ids of a row.
void skipSeparator(std::string_view& rest, bool isInBrackets);

/// Takes the "2. ", "2nd: " or "Rank 2 - " that gives an entry its place.
std::optional<double> takePlace(std::string_view& text);

}  // namespace thoughtgraph::ranking
