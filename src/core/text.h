#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace thoughtgraph {

// ASCII only, and unlike <cctype> independent of the locale.
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isUpper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool isLetter(char c) { return isUpper(c) || isLower(c); }
constexpr bool isAlphanumeric(char c) { return isLetter(c) || isDigit(c); }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char toLower(char c) { return isUpper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
inline bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

std::string lowercase(std::string_view text);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The text with each run of white space as one space, and none at the ends.
std::string singleLine(std::string_view text);

/// At most `bytes` of the text on one line, for a message.
std::string excerpt(std::string_view text, size_t bytes = 60);

/// "1 number", "2 numbers".
std::string counted(size_t count, std::string_view noun);

/// "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& items, size_t most = 12);

/// Orders "List 2" before "List 10".
bool naturallyBefore(std::string_view a, std::string_view b);

}  // namespace thoughtgraph
