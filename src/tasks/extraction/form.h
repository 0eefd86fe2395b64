#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../../core/field.h"

namespace thoughtgraph::extraction {

/// A column of the table.
struct FormField {
  enum class Kind : uint8_t { Text, Number, Integer, Date, Boolean, Choice };

  /// As a prompt lists it: `- "rent" (a number): in pounds`.
  std::string line() const;

  std::string name;
  std::string description;
  Kind kind = Kind::Text;
  bool isList = false;
  /// Of one value, with its references followed and without null.
  Value schema;
  Value::Array choices;
};

/// What the model fills in: once, or for `each` thing.
struct Form {
  /// From an input's `schema` and `each`. A field of a type that no quote could bear out is an error.
  explicit Form(const Field& input);

  /// A reply's form as an example, and as a JSON Schema, for the fields at these places.
  std::string shape(const std::vector<size_t>& asked) const;
  Value replySchema(const std::vector<size_t>& asked) const;

  std::vector<size_t> allFields() const;

  std::vector<FormField> fields;
  /// Empty for a row for each document.
  std::string each;
};

}  // namespace thoughtgraph::extraction
