#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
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
  Value(Bool flag) : kind_(Kind::Bool), held_{.number = flag ? 1.0 : 0.0} {}
  template <typename Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
  Value(Number number) : kind_(Kind::Number), held_{.number = static_cast<double>(number)} {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(Array items);
  Value(Object members);

  Value(const Value& other) noexcept;
  Value(Value&& other) noexcept;
  Value& operator=(Value other) noexcept;
  ~Value();

  static Value object(Object members = {});
  static Value array(Array items = {});
  template <typename Range>
  static Value arrayOf(const Range& range) {
    return array(Array(range.begin(), range.end()));
  }

  bool isNull() const { return kind_ == Kind::Null; }
  bool isBool() const { return kind_ == Kind::Bool; }
  bool isNumber() const { return kind_ == Kind::Number; }
  bool isString() const { return kind_ == Kind::String; }
  bool isArray() const { return kind_ == Kind::Array; }
  bool isObject() const { return kind_ == Kind::Object; }

  /// These give false, 0 or an empty value for a value of another type. Use Field to insist on a type.
  bool flag() const { return isBool() && held_.number != 0; }
  double number() const { return isNumber() ? held_.number : 0; }
  const std::string& text() const noexcept;
  const Array& items() const noexcept;
  const Object& members() const noexcept;

  /// The member, or null.
  const Value& operator[](std::string_view key) const noexcept;
  bool has(std::string_view key) const { return !(*this)[key].isNull(); }

  /// This object with the members of `changes` laid over it.
  Value with(const Object& changes) const;
  Value without(std::string_view key) const;

  /// The same for copies of one string, array or object; null for other types.
  const void* identity() const;

  /// Objects are equal only with their keys in the same order.
  friend bool operator==(const Value& a, const Value& b);

 private:
  // By hand, since std::variant of std::shared_ptr made the module larger and slower.
  enum class Kind : uint8_t { Null, Bool, Number, String, Array, Object };
  struct Box;
  template <typename T>
  struct BoxOf;
  union Held {
    double number;
    Box* box;
  };

  template <typename T>
  const T& contents(Kind kind) const;
  void release();

  Kind kind_ = Kind::Null;
  Held held_{};
};

/// What a thought knows: an object whose keys belong to its task.
using State = Value;
using States = std::vector<State>;

}  // namespace thoughtgraph
