// The one file that includes nlohmann/json, which is slow to compile.
#include "json.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "error.h"
#include "limits.h"
#include "text.h"

namespace thoughtgraph {
namespace {

using nlohmann::json;

constexpr double kLargestExactInteger = 9007199254740992.0;

class ValueBuilder {
 public:
  Value result;
  std::string problem;
  size_t mostDepth = limits::kJsonDepth;
  bool tooDeep = false;

  // NOLINTBEGIN(readability-identifier-naming): nlohmann's SAX interface fixes these names.
  bool null() { return add({}); }
  bool boolean(bool flag) { return add(flag); }
  bool number_integer(json::number_integer_t number) { return add(number); }
  bool number_unsigned(json::number_unsigned_t number) { return add(number); }
  bool number_float(double number, const std::string& /*spelling*/) { return add(number); }
  bool string(std::string& text) { return add(text); }
  bool binary(json::binary_t& /*bytes*/) { return add({}); }
  bool start_object(size_t /*size*/) { return open(true); }
  bool start_array(size_t /*size*/) { return open(false); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    Level& level = levels_.back();
    level.slot = level.slotOf(name);
    if (level.slot == level.members.size()) level.members.emplace_back(name, Value());
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/, const json::exception& /*error*/) {
    problem = "not valid JSON at byte " + std::to_string(position);
    return false;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  struct Level {
    bool isObject = false;
    Value::Array items;
    Value::Object members;
    std::unordered_map<std::string, size_t> slots;
    size_t slot = 0;

    size_t slotOf(const std::string& name) {
      constexpr size_t kSearchedLinearly = 16;
      const size_t searched = std::min(members.size(), kSearchedLinearly);
      for (size_t i = 0; i < searched; ++i) {
        if (members[i].first == name) return i;
      }
      return searched < kSearchedLinearly ? searched : slots.try_emplace(name, members.size()).first->second;
    }
  };

  bool add(Value value) {
    if (levels_.empty()) {
      result = std::move(value);
    } else if (Level& level = levels_.back(); level.isObject) {
      level.members[level.slot].second = std::move(value);
    } else {
      level.items.push_back(std::move(value));
    }
    return true;
  }

  bool open(bool isObject) {
    tooDeep = levels_.size() == mostDepth;
    levels_.emplace_back().isObject = isObject;
    return !tooDeep;
  }

  bool close() {
    Level& level = levels_.back();
    Value value = level.isObject ? Value(std::move(level.members)) : Value(std::move(level.items));
    levels_.pop_back();
    return add(std::move(value));
  }

  std::vector<Level> levels_;
};

bool parseInto(ValueBuilder& builder, std::string_view text) {
  // nlohmann takes a NUL byte for the end of the input, and would accept what stands before it.
  if (const size_t nul = text.find('\0'); nul != std::string_view::npos) {
    builder.problem = "not valid JSON at byte " + std::to_string(nul + 1);
    return false;
  }
  return json::sax_parse(text.data(), text.data() + text.size(), &builder);
}

}  // namespace

Value parseJson(std::string_view text) { return parseWrappedJson(text, 0); }

Value parseWrappedJson(std::string_view text, size_t extraDepth) {
  ValueBuilder builder;
  builder.mostDepth += extraDepth;
  if (parseInto(builder, text)) return builder.result;
  if (builder.tooDeep) limitExceeded("JSON is nested deeper than the limit of 128 levels");
  throw Error("invalid_json", builder.problem);
}

std::optional<Value> tryParseJson(std::string_view text) {
  ValueBuilder builder;
  if (!parseInto(builder, text)) return std::nullopt;
  return builder.result;
}

std::string formatNumber(double number) {
  if (std::abs(number) <= kLargestExactInteger && number == std::trunc(number)) {
    return std::to_string(static_cast<int64_t>(number));
  }
  if (!std::isfinite(number)) return "NaN";
  return json(number).dump();
}

std::optional<double> parseNumber(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || text == "." || !(isDigit(text.front()) || text.front() == '.')) return std::nullopt;

  constexpr size_t kAlwaysExactDigits = 15;
  double magnitude = 0;
  if (text.size() <= kAlwaysExactDigits && std::ranges::all_of(text, isDigit)) {
    for (const char digit : text) magnitude = (magnitude * 10) + (digit - '0');
  } else {
    // JSON wants one digit before the point and no leading zero.
    while (text.size() > 1 && text[0] == '0' && isDigit(text[1])) text.remove_prefix(1);
    const auto parsed = tryParseJson((text.front() == '.' ? "0" : "") + std::string(text));
    if (!parsed || isSpace(text.back())) return std::nullopt;
    magnitude = parsed->number();
  }
  return negative && magnitude != 0 ? -magnitude : magnitude;
}

}  // namespace thoughtgraph
