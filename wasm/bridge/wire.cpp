#include "wire.h"

#include <cstdint>
#include <stdexcept>
#include <unordered_map>

namespace thoughtgraph::bridge {
namespace {

enum class Type : uint8_t { Null, False, True, Number, String, Array, Object, Again };

constexpr size_t kShortestRepeated = 256;

class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : size_(bytes.size()), rest_(bytes) {}

  Value value() {
    const size_t start = size_ - rest_.size();
    Value decoded = byType();
    if (size_ - rest_.size() - start >= kShortestRepeated) long_.emplace(start, decoded);
    return decoded;
  }

 private:
  Value byType() {
    switch (scalar<Type>()) {
      case Type::Null:
        return {};
      case Type::False:
        return false;
      case Type::True:
        return true;
      case Type::Number:
        return scalar<double>();
      case Type::String:
        return string();
      case Type::Array:
        return array();
      case Type::Object:
        return object();
      case Type::Again:
        return long_.at(scalar<uint32_t>());
    }
    throw std::logic_error("unknown type on the wire");
  }

  std::string_view take(size_t size) {
    if (size > rest_.size()) throw std::logic_error("short value on the wire");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename T>
  T scalar() {
    T result;
    take(sizeof(T)).copy(reinterpret_cast<char*>(&result), sizeof(T));
    return result;
  }

  std::string_view string() { return take(scalar<uint32_t>()); }

  Value::Array array() {
    Value::Array items(scalar<uint32_t>());
    for (Value& item : items) item = value();
    return items;
  }

  Value::Object object() {
    Value::Object members(scalar<uint32_t>());
    for (auto& [key, member] : members) {
      key = string();
      member = value();
    }
    return members;
  }

  size_t size_;
  std::string_view rest_;
  std::unordered_map<size_t, Value> long_;  ///< by offset
};

}  // namespace

Value decodeWire(std::string_view bytes) { return Decoder(bytes).value(); }

}  // namespace thoughtgraph::bridge
