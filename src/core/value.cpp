#include "value.h"

#include <algorithm>

namespace thoughtgraph {
namespace {

template <typename T, typename Data>
const T& heldOrEmpty(const Data& data) {
  static const T empty;
  const auto* held = std::get_if<std::shared_ptr<const T>>(&data);
  return held && *held ? **held : empty;
}

}  // namespace

Value::Value(std::string text) : data_(std::make_shared<const std::string>(std::move(text))) {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(Array items) : data_(std::make_shared<const Array>(std::move(items))) {}
Value::Value(Object members) : data_(std::make_shared<const Object>(std::move(members))) {}

// Out of line, or every use would inline a switch over the variant and swell the module.
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::object(Object members) { return {std::move(members)}; }
Value Value::array(Array items) { return {std::move(items)}; }

const std::string& Value::text() const { return heldOrEmpty<std::string>(data_); }
const Value::Array& Value::items() const { return heldOrEmpty<Array>(data_); }
const Value::Object& Value::members() const { return heldOrEmpty<Object>(data_); }

const Value& Value::operator[](std::string_view key) const {
  static const Value null;
  for (const auto& [name, value] : members()) {
    if (name == key) return value;
  }
  return null;
}

Value Value::with(const Object& changes) const {
  Object result;
  result.reserve(members().size() + changes.size());
  result = members();
  for (const Member& change : changes) {
    const auto existing = std::ranges::find(result, change.first, &Member::first);
    if (existing == result.end()) {
      result.push_back(change);
    } else {
      existing->second = change.second;
    }
  }
  return object(std::move(result));
}

Value Value::without(std::string_view key) const {
  if (!has(key)) return *this;
  Object result = members();
  std::erase_if(result, [&](const Member& member) { return member.first == key; });
  return object(std::move(result));
}

const void* Value::identity() const {
  if (isString()) return &text();
  if (isArray()) return &items();
  if (isObject()) return &members();
  return nullptr;
}

bool operator==(const Value& a, const Value& b) {
  if (a.data_ == b.data_) return true;
  if (a.data_.index() != b.data_.index()) return false;
  if (a.isString()) return a.text() == b.text();
  if (a.isArray()) return a.items() == b.items();
  return a.isObject() && a.members() == b.members();
}

}  // namespace thoughtgraph
