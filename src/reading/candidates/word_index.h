#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace thoughtgraph::reading {

/// Tells which of some texts a rewording means, by the words that only one of them has.
class WordIndex {
 public:
  explicit WordIndex(const std::vector<std::string>& texts);

  /// The index of the text, unless the words fit none well enough, or two nearly as well.
  std::optional<size_t> find(std::string_view rewording) const;

 private:
  std::unordered_map<std::string, size_t> owners_;  ///< by stem
  std::vector<size_t> ownStems_;                    ///< how many each text has
};

}  // namespace thoughtgraph::reading
