#include "keywords.h"

#include <array>

#include "../../core/json.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

struct Type {
  const char* name;
  const char* inWords;
};

constexpr auto kTypes = std::to_array<Type>({{"object", "an object"},
                                             {"array", "a list"},
                                             {"string", "text"},
                                             {"number", "a number"},
                                             {"integer", "a whole number"},
                                             {"boolean", "true or false"},
                                             {"null", "null"}});

/// One step of a JSON Pointer, without its escapes.
std::string keyIn(std::string_view step) {
  std::string key;
  for (size_t at = 0; at < step.size(); ++at) {
    const std::string_view rest = step.substr(at);
    key += rest.starts_with("%20") ? ' ' : rest.starts_with("~1") ? '/' : rest[0];
    at += rest.starts_with("%20") ? 2 : rest[0] == '~' ? 1 : 0;
  }
  return key;
}

}  // namespace

bool namesType(const Value& schema, std::string_view type) {
  const Value& named = schema["type"];
  if (!named.isNull()) {
    return named.text() == type ||
           std::ranges::any_of(named.items(), [&](const Value& one) { return one.text() == type; });
  }
  if (type == "object") return schema.has("properties") || schema.has("required") || schema.has("additionalProperties");
  return type == "array" && schema.has("items");
}

bool allowsAnyType(const Value& schema) {
  return std::ranges::none_of(kTypes, [&](const Type& type) { return namesType(schema, type.name); });
}

std::string typesInWords(const Value& schema) {
  std::vector<std::string> types;
  for (const auto& [name, inWords] : kTypes) {
    if (namesType(schema, name)) types.emplace_back(inWords);
  }
  return join(types, " or ");
}

const Value* referredTo(const Value& root, std::string_view reference) {
  if (reference == "#") return &root;
  if (!reference.starts_with("#/")) return nullptr;
  const Value* target = &root;
  for (const std::string_view step : split(reference.substr(2), '/')) {
    const double index = parseNumber(step).value_or(-1);
    const bool isItem = index >= 0 && index < static_cast<double>(target->items().size());
    target = isItem ? &target->items()[static_cast<size_t>(index)] : memberOf(*target, keyIn(step));
    if (target == nullptr) break;
  }
  return target;
}

const Value* memberOf(const Value& object, std::string_view key) {
  for (const auto& [name, member] : object.members()) {
    if (name == key) return &member;
  }
  return nullptr;
}

bool repeatsSchema(const Value& value, const Value& schema) {
  if (schema.has("properties") && value["properties"] == schema["properties"]) return true;
  if (schema["properties"].has("type")) return false;
  const bool hasSameType = schema.has("type") && value["type"] == schema["type"];
  return (hasSameType && (!namesType(schema, "object") || value == schema)) ||
         (schema.has("enum") && value.has("enum"));
}

bool isPlaceholderFor(std::string_view text, const Value& schema) {
  text = trim(text);
  if (text == "..." || text == "…" || text == "string") return true;
  if (!text.empty() && text == schema["description"].text()) return true;
  if (!text.starts_with('<') || !text.ends_with('>')) return false;
  const std::string_view name = text.substr(1, text.size() - 2);
  // A name as short as <div> may be the answer itself.
  return name.size() > 3 && std::ranges::all_of(name, [](char c) { return isLetter(c) || isAnyOf(c, " _."); });
}

}  // namespace thoughtgraph::reading
