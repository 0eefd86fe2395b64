#pragma once

namespace thoughtgraph::quotes {

/// The code in lower case, with the digits and decimal marks of any script as ASCII, and one kind of quotation mark,
/// full stop and comma.
char32_t plainOf(char32_t code);

/// For a plain code that is no word character: whether it only shapes the text, unlike "$" or "≥".
bool isPunctuation(char32_t code);

}  // namespace thoughtgraph::quotes
