#pragma once

#include <string>
#include <string_view>

#include "../../core/value.h"

/// What the keywords of a JSON Schema say.
namespace thoughtgraph::reading {

/// Whether `type` names it. A schema without `type` names what its other keywords imply.
bool namesType(const Value& schema, std::string_view type);

bool allowsAnyType(const Value& schema);

/// The schema's types for an error message: "text or null".
std::string typesInWords(const Value& schema);

/// What a reference such as "#/$defs/row" points to, if it is in `root`.
const Value* referredTo(const Value& root, std::string_view reference);

/// Unlike Value::operator[], this tells a null member from none.
const Value* memberOf(const Value& object, std::string_view key);

/// Whether the value is the schema over again, in place of something that fits it.
bool repeatsSchema(const Value& value, const Value& schema);

/// Whether the text only holds the place of an answer: "...", "<your answer>", or the schema's own words.
bool isPlaceholderFor(std::string_view text, const Value& schema);

}  // namespace thoughtgraph::reading
