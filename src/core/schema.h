#pragma once

#include <string>

#include "value.h"

namespace thoughtgraph {

/// An object with just these properties, all required.
Value objectSchema(Value::Object properties);
Value arraySchema(const Value& items);
Value nullableSchema(const Value& schema);

/// The schema of {"key": [items]}, where `itemType` is such as "string".
Value listSchema(const std::string& key, const char* itemType);

/// A JSON Schema within what every provider takes: an object at the root, closed objects with every property required,
/// and no bounds. An optional property becomes nullable, and another root is wrapped as {"value": …}. Null for a schema
/// that cannot be put so, such as a recursive one or an object with free keys.
Value portableSchema(const Value& schema);

}  // namespace thoughtgraph
