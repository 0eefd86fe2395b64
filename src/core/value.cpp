#include "value.h"

#include <algorithm>
#include <atomic>

namespace thoughtgraph {
struct Value::Box {
  std::atomic<uint32_t> holders = 1;
};

template <typename T>
struct Value::BoxOf : Box {
  explicit BoxOf(T&& given) : contents(std::move(given)) {}
  const T contents;
};

template <typename T>
const T& Value::contents(Kind kind) const {
  static const T empty;
  return kind_ == kind ? static_cast<const BoxOf<T>*>(held_.box)->contents : empty;
}

Value::Value(std::string text) : kind_(Kind::String), held_{.box = new BoxOf<std::string>(std::move(text))} {}
Value::Value(std::string_view text) : Value(std::string(text)) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(Array items) : kind_(Kind::Array), held_{.box = new BoxOf<Array>(std::move(items))} {}
Value::Value(Object members) : kind_(Kind::Object), held_{.box = new BoxOf<Object>(std::move(members))} {}

Value::Value(const Value& other) noexcept : kind_(other.kind_), held_(other.held_) {
  if (kind_ >= Kind::String) held_.box->holders.fetch_add(1, std::memory_order_relaxed);
}

Value::Value(Value&& other) noexcept : kind_(std::exchange(other.kind_, Kind::Null)), held_(other.held_) {}

Value& Value::operator=(Value other) noexcept {
  std::swap(kind_, other.kind_);
  std::swap(held_, other.held_);
  return *this;
}

Value::~Value() {
  if (kind_ >= Kind::String && held_.box->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) release();
}

void Value::release() {
  if (isString()) delete static_cast<BoxOf<std::string>*>(held_.box);
  if (isArray()) delete static_cast<BoxOf<Array>*>(held_.box);
  if (isObject()) delete static_cast<BoxOf<Object>*>(held_.box);
}

Value Value::object(Object members) { return {std::move(members)}; }
Value Value::array(Array items) { return {std::move(items)}; }

const std::string& Value::text() const noexcept { return contents<std::string>(Kind::String); }
const Value::Array& Value::items() const noexcept { return contents<Array>(Kind::Array); }
const Value::Object& Value::members() const noexcept { return contents<Object>(Kind::Object); }

const Value& Value::operator[](std::string_view key) const noexcept {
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
  if (a.kind_ != b.kind_) return false;
  if (a.kind_ < Value::Kind::String) return a.isNull() || a.held_.number == b.held_.number;
  if (a.held_.box == b.held_.box) return true;
  if (a.isString()) return a.text() == b.text();
  if (a.isArray()) return a.items() == b.items();
  return a.members() == b.members();
}

}  // namespace thoughtgraph
