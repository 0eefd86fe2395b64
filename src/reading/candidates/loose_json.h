#pragma once

#include <optional>
#include <string>

#include "../clean/clean_text.h"
#include "candidate.h"
#include "numerals.h"

namespace thoughtgraph::reading {

/// Reads JSON as models write it, at any bracket of a reply. What is valid JSON keeps its meaning.
class LooseJson {
 public:
  explicit LooseJson(const CleanText& clean, Numerals numerals = Numerals::Rounded)
      : clean_(clean), numerals_(numerals), budget_((4 * clean.text().size()) + 4096) {}

  /// The object, array or set (as an array) that opens at `at`, if it begins like one.
  std::optional<Candidate> readAt(size_t at);

  /// Where to look next if the last reading was of no use: inside it, unless that has been done so often that
  /// reading would no longer be linear.
  size_t retryFrom();

 private:
  const CleanText& clean_;
  Numerals numerals_;
  size_t budget_;
  Span tried_;
};

/// The members with each key once, in its first place and with its last value.
Value::Object withoutRepeatedKeys(Value::Object members, Repairs& repairs);

}  // namespace thoughtgraph::reading
