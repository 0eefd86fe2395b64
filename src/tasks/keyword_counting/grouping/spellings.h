#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../input.h"
#include "controls.h"

namespace thoughtgraph::counting {

/// The terms to be grouped: those that stand in the text, and all of the caller's keywords. States refer to them by
/// their place in `all`.
class Spellings {
 public:
  /// `tokens` is the room in a prompt for its terms and its reply. It holds a view of the input's text.
  Spellings(const CountingInput& input, std::vector<Mentions> found, size_t tokens);

  /// The term for a prompt, on one line. If there is room, a few words around its first place go with it.
  std::string shown(size_t index) const;
  std::string shown(const ControlTerm& control) const;

  /// The pairs that the text joins with "and", and so takes for two things.
  std::vector<std::pair<size_t, size_t>> listedTogether() const;

  std::vector<Mentions> all;
  const size_t tokens;

 private:
  std::string lineFor(std::string_view term, std::string_view context) const;

  std::string_view text_;
};

/// The words of a term in lower case, without marks or a leading "the".
std::vector<std::string> bareWords(std::string_view term);

std::string initialsOf(const std::vector<std::string>& words);

/// Its bare words run together, so that "the U.S." and "US" are alike.
std::string bareKey(std::string_view term);

}  // namespace thoughtgraph::counting
