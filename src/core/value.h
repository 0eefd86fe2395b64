#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace thoughtgraph {

/// An immutable JSON value whose copies share their text and members, so that a thousand thoughts about one
/// long document hold it once. Objects keep their keys in order, and look them up linearly.
class Value {
 public:
  using Array = std::vector<Value>;
  using Member = std::pair<std::string, Value>;
  using Object = std::vector<Member>;

  Value() = default;
  template <std::same_as<bool> Bool>
  Value(Bool flag) : data_(flag) {}
  template <typename Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
  Value(Number number) : data_(static_cast<double>(number)) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(Array items);
  Value(Object members);

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value object(Object members = {});
  static Value array(Array items = {});
  template <typename Range>
  static Value arrayOf(const Range& range) {
    return array(Array(range.begin(), range.end()));
  }

  bool isNull() const { return std::holds_alternative<std::monostate>(data_); }
  bool isBool() const { return std::holds_alternative<bool>(data_); }
  bool isNumber() const { return std::holds_alternative<double>(data_); }
  bool isString() const { return std::holds_alternative<Shared<std::string>>(data_); }
  bool isArray() const { return std::holds_alternative<Shared<Array>>(data_); }
  bool isObject() const { return std::holds_alternative<Shared<Object>>(data_); }

  /// These give false, 0 or an empty value for a value of another type. Use Field to insist on a type.
  bool flag() const { return isBool() && std::get<bool>(data_); }
  double number() const { return isNumber() ? std::get<double>(data_) : 0; }
  const std::string& text() const;
  const Array& items() const;
  const Object& members() const;

  /// The member, or null.
  const Value& operator[](std::string_view key) const;
  bool has(std::string_view key) const { return !(*this)[key].isNull(); }

  /// This object with the members of `changes` laid over it.
  Value with(const Object& changes) const;
  Value without(std::string_view key) const;

  /// The same for copies of one string, array or object; null for other types.
  const void* identity() const;

  /// Objects are equal only with their keys in the same order.
  friend bool operator==(const Value& a, const Value& b);

 private:
  template <typename T>
  using Shared = std::shared_ptr<const T>;

  std::variant<std::monostate, bool, double, Shared<std::string>, Shared<Array>, Shared<Object>> data_;
};

/// What a thought knows: an object whose keys belong to its task.
using State = Value;
using States = std::vector<State>;

}  // namespace thoughtgraph
