#include "schema.h"

#include <algorithm>

#include "text.h"

namespace thoughtgraph {
namespace {

bool holds(const Value& list, const Value& item) { return std::ranges::find(list.items(), item) != list.items().end(); }

class Porter {
 public:
  explicit Porter(Value root) : root_(std::move(root)) {}

  /// Null where the schema, or any part of it, has no portable form.
  Value port(const Value& schema, size_t depth) {
    // OpenAI's limits. They also end a reference that leads back to itself.
    constexpr size_t kDeepest = 10;
    constexpr size_t kMostParts = 5000;
    if (depth > kDeepest || ++parts_ > kMostParts) return {};
    Value ported = schema.has("$ref") ? port(target(schema["$ref"].text()), depth + 1) : portByKind(schema, depth);
    if (ported.isNull() || !schema.has("description")) return ported;
    return ported.with({{"description", schema["description"]}});
  }

 private:
  Value target(std::string_view reference) const {
    if (!reference.starts_with("#/")) return {};
    Value found = root_;
    for (const std::string_view key : split(reference.substr(2), '/')) found = Value(found[key]);
    return found;
  }

  Value portByKind(const Value& schema, size_t depth) {
    if (const Value& choices = schema[schema.has("anyOf") ? "anyOf" : "oneOf"]; choices.isArray()) {
      Value::Array ported;
      for (const Value& choice : choices.items()) ported.push_back(port(choice, depth + 1));
      return holds(ported, {}) ? Value() : Value::object({{"anyOf", std::move(ported)}});
    }
    const Value& type = schema["type"];
    const auto is = [&](const char* name) { return type.text() == name || holds(type, name); };
    if (is("object") || is("array") || schema.has("properties") || schema.has("items")) {
      const Value ported = is("array") || schema.has("items") ? portArray(schema, depth) : portObject(schema, depth);
      return is("null") && !ported.isNull() ? nullableSchema(ported) : ported;
    }
    const Value values = schema.has("const") ? Value::array({schema["const"]}) : schema["enum"];
    if (values.items().empty()) return type.isNull() ? Value() : Value::object({{"type", type}});
    if (!type.isNull()) return Value::object({{"type", type}, {"enum", values}});
    return std::ranges::all_of(values.items(), &Value::isString) ? Value::object({{"type", "string"}, {"enum", values}})
                                                                 : Value();
  }

  Value portArray(const Value& schema, size_t depth) {
    const Value items = port(schema["items"], depth + 1);
    return items.isNull() ? items : arraySchema(items);
  }

  Value portObject(const Value& schema, size_t depth) {
    if (schema["properties"].members().empty() || schema["additionalProperties"].isObject()) return {};
    Value::Object properties;
    for (const auto& [name, property] : schema["properties"].members()) {
      const Value ported = port(property, depth + 1);
      if (ported.isNull()) return {};
      properties.emplace_back(name, holds(schema["required"], name) ? ported : nullableSchema(ported));
    }
    return objectSchema(std::move(properties));
  }

  Value root_;
  size_t parts_ = 0;
};

}  // namespace

Value objectSchema(Value::Object properties) {
  Value::Array names;
  for (const auto& [name, property] : properties) names.emplace_back(name);
  return Value::object({{"type", "object"},
                        {"properties", std::move(properties)},
                        {"required", std::move(names)},
                        {"additionalProperties", false}});
}

Value arraySchema(const Value& items) { return Value::object({{"type", "array"}, {"items", items}}); }

Value nullableSchema(const Value& schema) {
  if (holds(schema["type"], "null")) return schema;
  const Value null = Value::object({{"type", "null"}});
  Value::Array choices = schema.has("anyOf") ? schema["anyOf"].items() : Value::Array{schema};
  if (!holds(choices, null)) choices.push_back(null);
  return Value::object({{"anyOf", std::move(choices)}});
}

Value listSchema(const std::string& key, const char* itemType) {
  return objectSchema({{key, arraySchema(Value::object({{"type", itemType}}))}});
}

Value portableSchema(const Value& schema) {
  Value ported = Porter(schema).port(schema, 0);
  // The same value, so that all the requests of a step go on sharing it.
  if (ported == schema && ported.has("properties")) return schema;
  return ported.isNull() || ported.has("properties") ? ported : objectSchema({{"value", ported}});
}

}  // namespace thoughtgraph
