#include "text_table.h"

#include <algorithm>

namespace thoughtgraph {
namespace {

constexpr size_t kShortestSharedText = 48;

bool hasMark(const Value& object) {
  return std::ranges::any_of(object.members(), [](const Value::Member& member) { return member.first == "$"; });
}

template <typename Convert>
Value converted(const Value& container, Convert convert) {
  if (container.isArray()) {
    Value::Array items;
    items.reserve(container.items().size());
    for (const Value& item : container.items()) items.push_back(convert(item));
    return items;
  }
  if (!container.isObject()) return container;
  Value::Object members;
  members.reserve(container.members().size());
  for (const auto& [key, member] : container.members()) members.emplace_back(key, convert(member));
  return members;
}

Value unpacked(const Value& value, const Value::Array& texts, const Field& whole) {
  const auto inner = [&](const Value& part) { return unpacked(part, texts, whole); };
  if (!hasMark(value)) return converted(value, inner);
  const Value& mark = value["$"];
  if (mark.items().size() == 1) return converted(mark.items()[0], inner);
  if (!mark.isNumber() || mark.number() < 0 || mark.number() >= static_cast<double>(texts.size())) {
    whole.fail("refers to a text that is not there");
  }
  return texts[static_cast<size_t>(mark.number())];
}

}  // namespace

Value TextTable::pack(const Value& value) {
  if (value.text().size() < kShortestSharedText) {
    const Value packed = converted(value, [this](const Value& part) { return pack(part); });
    return hasMark(value) ? Value::object({{"$", Value::array({packed})}}) : packed;
  }
  const auto [known, isNewAddress] = byAddress_.try_emplace(value.identity(), value, Value());
  if (isNewAddress) {
    const auto [same, isNewText] = byContent_.try_emplace(value.text());
    if (isNewText) {
      same->second = Value::object({{"$", texts_.size()}});
      texts_.push_back(value);
    }
    known->second.second = same->second;
  }
  return known->second.second;
}

Value unpack(const Field& packed, const Value::Array& texts) { return unpacked(packed.value(), texts, packed); }

}  // namespace thoughtgraph
