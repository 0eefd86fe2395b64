#pragma once

#include <string_view>
#include <unordered_map>

#include "../core/field.h"

namespace thoughtgraph {

/// Writes each long text of some values once. In a packed value, {"$": 3} stands for the fourth text of the table,
/// and {"$": [object]} for an object that itself has the key "$".
class TextTable {
 public:
  Value pack(const Value& value);
  const Value::Array& texts() const { return texts_; }

 private:
  Value::Array texts_;
  std::unordered_map<std::string_view, Value> byContent_;
  /// Many states share one text, which need not be read again for each. Holding it keeps its address from being reused.
  std::unordered_map<const void*, std::pair<Value, Value>> byAddress_;
};

/// Undoes TextTable::pack. `packed` names the value in an error.
Value unpack(const Field& packed, const Value::Array& texts);

}  // namespace thoughtgraph
