#include <cmath>
#include <utility>

#include "json.h"
#include "unicode.h"

namespace thoughtgraph {
namespace {

void appendEscaped(std::string& out, unsigned char byte) {
  constexpr std::string_view kNamed = "\"\\\n\r\t";
  constexpr std::string_view kHex = "0123456789abcdef";
  if (const size_t named = kNamed.find(static_cast<char>(byte)); named != std::string_view::npos) {
    out += {'\\', "\"\\nrt"[named]};
  } else {
    out += {'\\', 'u', '0', '0', kHex[byte >> 4], kHex[byte & 15]};
  }
}

}  // namespace

void appendJsonString(std::string& out, std::string_view text) {
  out += '"';
  size_t copied = 0;
  for (size_t at = 0; at < text.size();) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\') {
      ++at;
    } else if (const Character character = characterAt(text, at); character.size > 1) {
      at += character.size;
    } else {
      out.append(text, copied, at - copied);
      byte < 0x80 ? appendEscaped(out, byte) : appendUtf8(out, kReplacementCharacter);
      copied = ++at;
    }
  }
  out.append(text, copied);
  out += '"';
}

void appendJson(std::string& out, const Value& value, JsonStyle style) {
  const std::string_view comma = style == JsonStyle::Spaced ? ", " : ",";
  std::string_view separator;
  if (value.isString()) {
    appendJsonString(out, value.text());
  } else if (value.isNumber()) {
    out += std::isfinite(value.number()) ? formatNumber(value.number()) : "null";
  } else if (value.isArray()) {
    out += '[';
    for (const Value& item : value.items()) {
      out += std::exchange(separator, comma);
      appendJson(out, item, style);
    }
    out += ']';
  } else if (value.isObject()) {
    out += '{';
    for (const auto& [key, member] : value.members()) {
      out += std::exchange(separator, comma);
      appendJsonString(out, key);
      out += style == JsonStyle::Spaced ? ": " : ":";
      appendJson(out, member, style);
    }
    out += '}';
  } else if (value.isBool()) {
    out += value.flag() ? "true" : "false";
  } else {
    out += "null";
  }
}

std::string toJson(const Value& value, JsonStyle style) {
  std::string out;
  appendJson(out, value, style);
  return out;
}

}  // namespace thoughtgraph
