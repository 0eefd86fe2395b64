#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "value.h"

namespace thoughtgraph {

/// A caller's value together with its name, such as "states[1].current". Each accessor insists on a type and
/// otherwise throws an Error that names the field.
class Field {
 public:
  Field(Value value, std::string name, const char* errorCode = "invalid_argument")
      : value_(std::move(value)), name_(std::move(name)), errorCode_(errorCode) {}

  const Value& value() const { return value_; }
  const std::string& name() const { return name_; }
  bool present() const { return !value_.isNull(); }

  Field operator[](std::string_view key) const;
  std::vector<Field> items() const;
  const Value& object() const;
  const std::string& text() const;
  std::vector<std::string> texts() const;
  double number() const;
  std::vector<double> numbers() const;
  size_t integer(size_t least, size_t most) const;
  bool flag() const;

  /// The field, or `fallback` under the same name where it is absent.
  Field orElse(const Value& fallback) const { return {present() ? value_ : fallback, name_, errorCode_}; }

  const std::string& oneOf(const std::vector<std::string>& choices) const;

  /// Refuses other keys, so that a misspelt option is not ignored.
  void allowOnly(const std::vector<std::string>& keys) const;

  /// Throws `limit_exceeded` if the value holds more text and numbers than an input may.
  void requireWithinInputLimit() const;

  [[noreturn]] void fail(const std::string& complaint) const;
  [[noreturn]] void expected(const std::string& what) const;

 private:
  Field item(size_t index) const;

  Value value_;
  std::string name_;
  const char* errorCode_;
};

/// The states as fields named "states[0]" and so on, provided that there are `least` to `most` of them.
std::vector<Field> stateFields(const States& states, size_t least, size_t most);

inline constexpr size_t kAnyCount = 0xFFFFFFFF;

}  // namespace thoughtgraph
