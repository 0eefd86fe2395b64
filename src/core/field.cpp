#include "field.h"

#include <algorithm>
#include <cmath>

#include "error.h"
#include "json.h"
#include "limits.h"
#include "text.h"

namespace thoughtgraph {
namespace {

std::string describe(const Value& value) {
  if (value.isArray()) return "an array";
  if (value.isObject()) return "an object";
  if (value.isNumber()) return formatNumber(value.number());
  return toJson(value.isString() ? Value(excerpt(value.text(), 40)) : value);
}

/// As in JSON, with its comma, but never more than it takes in memory.
size_t weightOfNumber(double number) {
  if (number != std::trunc(number)) return sizeof(double);
  size_t weight = number < 0 ? 3 : 2;
  for (double bound = 10; bound <= std::abs(number) && weight < sizeof(double);) {
    bound *= 10;
    ++weight;
  }
  return weight;
}

/// About the bytes of the value's JSON, without keys and escapes.
void addWeight(const Value& value, size_t& weight) {
  // Parts may be shared, so a value can be far larger than its memory.
  if (weight > limits::kInputBytes) return;
  weight += value.identity() ? std::max<size_t>(1, value.text().size()) : weightOfNumber(value.number());
  for (const Value& item : value.items()) addWeight(item, weight);
  for (const auto& [key, member] : value.members()) addWeight(member, weight);
}

}  // namespace

void Field::requireWithinInputLimit() const {
  size_t weight = 0;
  addWeight(value_, weight);
  if (weight > limits::kInputBytes) limitExceeded(name_ + " is larger than the limit of 32 MB");
}

void Field::fail(const std::string& complaint) const { throw Error(errorCode_, name_ + " " + complaint); }

void Field::expected(const std::string& what) const {
  fail(present() ? "must be " + what + ", not " + describe(value_) : "is missing; it must be " + what);
}

const Value& Field::object() const {
  if (!value_.isObject()) expected("an object");
  return value_;
}

Field Field::operator[](std::string_view key) const {
  return {object()[key], name_ + (name_.empty() ? "" : ".") + std::string(key), errorCode_};
}

Field Field::item(size_t index) const {
  return {value_.items()[index], name_ + "[" + std::to_string(index) + "]", errorCode_};
}

std::vector<Field> Field::items() const {
  if (!value_.isArray()) expected("an array");
  std::vector<Field> fields;
  fields.reserve(value_.items().size());
  for (size_t i = 0; i < value_.items().size(); ++i) fields.push_back(item(i));
  return fields;
}

const std::string& Field::text() const {
  if (!value_.isString()) expected("a string");
  return value_.text();
}

std::vector<std::string> Field::texts() const {
  if (!value_.isArray()) expected("an array of strings");
  std::vector<std::string> texts;
  for (const Value& each : value_.items()) {
    if (!each.isString()) item(texts.size()).expected("a string");
    texts.push_back(each.text());
  }
  return texts;
}

double Field::number() const {
  if (!value_.isNumber() || !std::isfinite(value_.number())) expected("a finite number");
  return value_.number();
}

std::vector<double> Field::numbers() const {
  if (!value_.isArray()) expected("an array of numbers");
  std::vector<double> numbers;
  for (const Value& each : value_.items()) {
    if (!each.isNumber() || !std::isfinite(each.number())) item(numbers.size()).expected("a finite number");
    numbers.push_back(each.number());
  }
  return numbers;
}

size_t Field::integer(size_t least, size_t most) const {
  const double number = value_.number();
  const bool inRange = number >= static_cast<double>(least) && number <= static_cast<double>(most);
  if (!value_.isNumber() || !inRange || number != std::trunc(number)) {
    const std::string from = std::to_string(least);
    expected(most == kAnyCount ? "a whole number, " + from + " or more"
                               : "a whole number from " + from + " to " + std::to_string(most));
  }
  return static_cast<size_t>(number);
}

bool Field::flag() const {
  if (!value_.isBool()) expected("true or false");
  return value_.flag();
}

const std::string& Field::oneOf(const std::vector<std::string>& choices) const {
  if (!value_.isString() || std::ranges::find(choices, value_.text()) == choices.end()) {
    expected("one of " + listed(choices, 20));
  }
  return value_.text();
}

void Field::allowOnly(const std::vector<std::string>& keys) const {
  for (const auto& [key, value] : object().members()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      fail("has the unknown key \"" + excerpt(key) + "\"; it takes " + (keys.empty() ? "none" : join(keys, ", ")));
    }
  }
}

std::vector<Field> stateFields(const States& states, size_t least, size_t most) {
  if (states.size() < least || states.size() > most) {
    std::string wanted =
        states.size() < least ? "at least " + counted(least, "state") : "at most " + counted(most, "state");
    if (least == most) wanted = "exactly " + counted(least, "state");
    invalidArgument("states must hold " + wanted + ", not " + std::to_string(states.size()));
  }
  std::vector<Field> fields = Field(states, "states").items();
  for (const Field& field : fields) field.object();
  return fields;
}

}  // namespace thoughtgraph
