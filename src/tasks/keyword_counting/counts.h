#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/value.h"
#include "../../text/terms.h"

namespace thoughtgraph {

/// Reads `{"Peru": 2}`: an object whose values are all whole numbers, zero or more.
std::optional<Value> parseCounts(std::string_view text);

/// How often each term occurs. Terms that differ only in case are one, and a count of zero is no entry.
class Counts {
 public:
  Counts() = default;
  /// From JSON text; what is no table of counts is an empty one.
  explicit Counts(std::string_view json);
  explicit Counts(const std::vector<Mentions>& found);

  void add(const std::string& term, double count);
  void add(const Counts& other);
  std::vector<std::string> terms() const;
  Value toValue() const { return entries_; }

  /// The sum of the differences in count.
  double distanceTo(const Counts& wanted) const;
  /// "Peru: 1 instead of 2; …", or nothing.
  std::string differencesFrom(const Counts& wanted) const;

 private:
  double countOf(const std::string& term) const;
  template <typename Visit>
  void compare(const Counts& wanted, Visit visit) const;

  Value::Object entries_;
  std::map<std::string, size_t> places_;  ///< by folded term
};

}  // namespace thoughtgraph
