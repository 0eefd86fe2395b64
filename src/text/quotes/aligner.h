#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "search.h"

namespace thoughtgraph::quotes {

/// Lays a range of a quote beside the text, word by word, and forgives slips where they differ.
class Aligner {
 public:
  Aligner(const Source& source, const Words& quote, Range range);

  size_t mostSlips() const { return mostSlips_; }
  /// The match that starts with a word of the text, if there is one.
  std::optional<Match> matchAt(size_t first);
  /// Whether the work limit that keeps the search linear is exceeded. Only very repetitive text reaches it.
  bool isSpent() const { return work_ > mostWork_; }

 private:
  /// The next word of each.
  struct Place {
    size_t quote;
    size_t text;
  };

  Place afterSameWords(Place place, size_t mostBytes);
  std::optional<Place> afterOptionalWords(Place place);
  std::optional<Place> afterSlip(Place place, bool isAtStart);
  bool isMisspelt(Place place);
  bool isSwapOfSmallWords(Place place) const;
  bool textHas(std::string_view word, bool inLowerCase);

  const Source& source_;
  const Words& text_;
  const Words& quote_;
  Range range_;
  size_t mostSlips_;
  uint64_t work_ = 0;
  uint64_t mostWork_;
};

}  // namespace thoughtgraph::quotes
