#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "word_index.h"
#include "words.h"

/// The three ways to find a quote, from the strictest. Each gives its matches in order and without overlaps.
namespace thoughtgraph::quotes {

/// The text that is quoted from.
struct Source {
  explicit Source(std::string_view text) : words(text), index(words) {}

  Words words;
  WordIndex index;
};

struct Match {
  Range words;
  size_t slips = 0;
};

/// Where whole words spell the key.
std::vector<Match> exactMatchesOf(const Source& source, std::string_view key);

/// Where a range of the quote stands with the fewest slips.
std::vector<Match> nearMatchesOf(const Source& source, const Words& quote, Range range);

inline std::vector<Match> matchesOf(const Source& source, const Words& quote, Range range) {
  const std::vector<Match> matches = exactMatchesOf(source, quote.key(range));
  return matches.empty() ? nearMatchesOf(source, quote, range) : matches;
}

/// Where the pieces between the quote's ellipses stand in order, and near each other.
std::vector<Match> shortenedMatchesOf(const Source& source, const Words& quote);

}  // namespace thoughtgraph::quotes
