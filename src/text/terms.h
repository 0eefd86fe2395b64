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
  /// The places that were left out only for their case, and that no other term counts.
  std::vector<Span> otherCase;
};

enum class MatchCase : uint8_t {
  /// Case does not count, with two exceptions: a term in capitals ("US") is found only in capitals, and a name that
  /// the text mostly capitalises, also in mid-sentence ("Turkey"), is not found in lower case.
  Usual,
  /// A term is found only in the case given, so terms that differ in case are distinct.
  Always,
  Never,
};

/// Finds terms in any spelling that has the same `foldedText`. It finds them on word boundaries, the longest first, so
/// that "South Sudan" is no mention of "Sudan". In scripts without spaces, any two graphemes have a boundary between
/// them.
class TermFinder {
 public:
  /// In bytes. It bounds the work at each word, and so keeps a search linear in the text.
  static constexpr size_t kLongestTerm = 200;

  /// Terms that would be found in the same places are one, under the first spelling. Blank and overlong ones are never
  /// found.
  explicit TermFinder(const std::vector<std::string>& terms, MatchCase matchCase = MatchCase::Usual);

  /// An entry for each distinct term, found or not, in the order given.
  std::vector<Mentions> findIn(std::string_view text) const;

 private:
  /// From the least strict.
  enum class Case : uint8_t { Any, Name, Capitals, AsGiven };

  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr uint32_t kFoldedRoot = 0;
  static constexpr uint32_t kCasedRoot = 1;

  struct Term {
    std::string spelling;
    Case wanted;
    uint32_t nextVariant = kNone;  ///< another term that differs only in case
  };

  struct Match {
    uint32_t term = kNone;
    size_t end = 0;
  };

  struct Matches {
    Match counted;
    Match inAnyCase;
  };

  void add(const std::string& spelling, MatchCase matchCase);
  uint32_t insert(uint32_t root, std::string_view key);
  uint32_t follow(uint32_t node, char32_t code) const;
  Matches longestAt(std::string_view text, size_t start) const;
  static Case usualCaseOf(std::string_view spelling);

  std::vector<Term> terms_;
  // Two tries, in which an edge's key is its node and its character. One holds the folded terms, and the other the
  // terms that are wanted as given, with their capitals.
  std::unordered_map<uint64_t, uint32_t> edges_;
  std::vector<uint32_t> endings_{kNone, kNone};  ///< for each node, a term that ends there
};

}  // namespace thoughtgraph
