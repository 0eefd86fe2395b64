#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Where keys and strings start and end in JSON whose quotes cannot be trusted.
namespace thoughtgraph::reading {

inline constexpr size_t kLongestKey = 200;

enum class Place : uint8_t { Key, Member, Item };

bool startsComment(std::string_view text, size_t at);
bool startsKey(std::string_view text, size_t at);

/// The size of the quote at `at`: 2 for \", as JSON has it once it has been put in a string, and 0 for none.
size_t quoteSize(std::string_view text, size_t at);

struct StringEnd {
  size_t at;  ///< of the closing quote; or where the search gave up
  bool closes = false;
  bool repaired = false;  ///< a quote in it was not escaped, or its last was missing
};

/// Where JSON itself would end the string whose quote is at `open`.
size_t exactEndOfString(std::string_view text, size_t open);

/// The end of the string whose quote is at `open`.
StringEnd endOfString(std::string_view text, size_t open, Place place);

/// Undoes the escapes of JSON, and of Markdown.
std::string unescaped(std::string_view written);

}  // namespace thoughtgraph::reading
