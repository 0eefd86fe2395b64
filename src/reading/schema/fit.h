#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../candidates/candidate.h"

namespace thoughtgraph::reading {

/// What became of a value that was held against a schema.
struct Fit {
  std::optional<Value> value;  ///< in the schema's form
  Repairs repairs;
  std::string fault;    ///< without a value: "rows[2].date must be text"
  bool isEcho = false;  ///< it repeats the schema, or a prompt's placeholders
  bool isElided = false;
};

/// Brings values into the form that a JSON Schema asks for, where a person would see what was meant. It takes numerals
/// as Numerals::Marked.
class Fitter {
 public:
  /// All calls together take time in proportion to `replySize` times the size of the schema, whatever its unions.
  Fitter(const Value& schema, size_t replySize);

  Fit fit(const Value& value);

 private:
  /// Where a value stands in the answer.
  struct Path {
    const Path* parent = nullptr;
    std::string_view key;
    std::optional<size_t> index;
    size_t firstReference = 0;  ///< of those in `references_` that were followed for this value
    bool isShared = false;      ///< another schema speaks of the same value, and may know its other keys

    std::string written() const;
  };

  /// What an attempt has found so far. One that fails is undone by restoring this.
  struct Tally {
    Repairs repairs;
    size_t forgiven = 0;
    size_t texts = 0;
    size_t placeholders = 0;
    bool isElided = false;
  };

  struct Fault {
    std::string place;
    std::string complaint;
  };

  using Fitted = std::optional<Value>;

  Fitted toSchema(const Value& value, const Value& schema, const Path& path);
  Fitted toKeywords(const Value& value, const Value& schema, const Path& path);
  Fitted toReference(const Value& value, const std::string& reference, const Path& path);
  Fitted toAnyOf(const Value& value, const Value::Array& choices, const Path& path);
  Fitted toType(const Value& value, const Value& schema, const Path& path);
  Fitted toEnum(const Value& value, const Value::Array& choices, const Path& path);
  Fitted toText(const Value& text, const Value& schema);
  Fitted toNumber(double number, const Value& schema, const Path& path);
  Fitted toArray(const Value::Array& items, const Value& schema, const Path& path);
  Fitted toObject(const Value& value, const Value& schema, const Path& path);
  Fitted toSoleProperty(const Value& value, const Value::Member& property, const Path& path);
  Fitted unwrapping(const Value& value, const Value& schema, const Path& path);

  Path below(const Path& path, std::string_view key, std::optional<size_t> index = {}) const;
  void forgive(Repair repair);
  std::nullopt_t fail(const Path& path, std::string complaint);

  const Value& root_;
  uint64_t stepsLeft_;
  size_t depth_ = 0;
  std::vector<const Value*> references_;
  Tally tally_;
  Fault fault_;
  bool sawSchema_ = false;
};

}  // namespace thoughtgraph::reading
