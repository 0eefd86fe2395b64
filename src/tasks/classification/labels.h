#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "../../core/field.h"

namespace thoughtgraph::classification {

/// The labels of a problem, checked.
///
/// What a model says of an item is a *vote*: a label, or with `multiple` an array of labels in the order in which they
/// are listed; `false` if no label fits; and null while there is nothing that can be used.
class Labels {
 public:
  explicit Labels(const Field& input);

  /// The vote that a reply's value stands for. Case and punctuation are forgiven, but a label is never guessed.
  Value voteFor(const Value& written) const;

  bool isMultiple;
  Value::Array names;
  /// Each label with its meaning, as a prompt lists it.
  std::vector<std::string> lines;

 private:
  static constexpr size_t kNone = SIZE_MAX;

  void add(const Field& name, std::string_view meaning);
  size_t indexOf(const Value& written) const;
  Value voteForSeveral(const Value& written) const;

  std::unordered_map<std::string, size_t> exact_;
  /// kNone where two labels have the same key.
  std::unordered_map<std::string, size_t> loose_;
};

}  // namespace thoughtgraph::classification
