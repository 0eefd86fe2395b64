#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

/// A term, and each place where a text names it.
struct Mentions {
  std::string term;
  std::vector<Span> places;
};

/// Finds terms on word boundaries, the longest first, so that "South Sudan" is no mention of "Sudan". In scripts
/// without spaces, any two characters have a boundary between them.
///
/// Case does not count, with two exceptions: a term in capitals ("US") is found only in capitals, and a name that
/// the text mostly capitalises, also in mid-sentence ("Turkey"), is not found in lower case.
class TermFinder {
 public:
  static constexpr size_t kLongestTerm = 200;

  /// Terms that differ only in case or spacing are one, under the first spelling. Blank and overlong ones are never
  /// found.
  explicit TermFinder(const std::vector<std::string>& terms);

  /// An entry for each distinct term, found or not, in the order given.
  std::vector<Mentions> findIn(std::string_view text) const;

 private:
  enum class Case : uint8_t { Any, Name, Capitals };

  struct Term {
    std::string spelling;
    Case wanted;
  };

  struct Match {
    size_t term;
    size_t end;
  };

  void add(const std::string& spelling);
  std::optional<Match> longestAt(std::string_view text, size_t start) const;
  static Case caseOf(std::string_view spelling);

  std::vector<Term> terms_;
  // A trie of folded characters: node 0 is the root, and an edge's key is its node and its character.
  std::unordered_map<uint64_t, uint32_t> edges_;
  std::vector<uint32_t> endings_{0};  ///< for each node, one more than the term that ends there
};

}  // namespace thoughtgraph
