#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "value.h"

namespace thoughtgraph {

/// Reads exact JSON. Throws an Error for bad syntax or nesting past the limit.
/// Of a repeated key, the first place and the last value stand.
Value parseJson(std::string_view text);
/// For files that wrap `extraDepth` levels of their own around values that are within the limit.
Value parseWrappedJson(std::string_view text, size_t extraDepth);
std::optional<Value> tryParseJson(std::string_view text);

enum class JsonStyle {
  Compact,  ///< {"a":[1,2]}
  Spaced,   ///< {"a": [1, 2]}, the spelling of states and prompts
};

/// Always valid UTF-8: a stray byte is written as U+FFFD.
std::string toJson(const Value& value, JsonStyle style = JsonStyle::Compact);
void appendJson(std::string& out, const Value& value, JsonStyle style = JsonStyle::Compact);
void appendJsonString(std::string& out, std::string_view text);

/// The shortest spelling that reads back as the same number; whole numbers have no point.
std::string formatNumber(double number);

/// Reads a plain decimal number that fills the text, whatever the locale: "-3", "+.5", "007", "1e3".
std::optional<double> parseNumber(std::string_view text);

}  // namespace thoughtgraph
