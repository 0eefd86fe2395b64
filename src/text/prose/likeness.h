#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "clauses.h"

/// How alike two pieces of text are, by the words that they share.
namespace thoughtgraph::prose {

/// Sorts, and drops repeats.
void makeSet(std::vector<uint32_t>& items);
void makeSet(std::vector<uint64_t>& items);

/// Two numbers that sort by the first, then the second.
constexpr uint64_t paired(uint64_t high, size_t low) { return (high << 32) | low; }
constexpr size_t highOf(uint64_t pair) { return static_cast<size_t>(pair >> 32); }
constexpr size_t lowOf(uint64_t pair) { return static_cast<uint32_t>(pair); }

/// The words of a range of clauses, as a set.
std::vector<uint32_t> wordsOf(const Clauses& clauses, Span range);

/// These take sets.
size_t sharedBy(Words a, Words b);
/// From 0, for no word in common, to 100.
size_t likeness(Words a, Words b);

/// If two sequences run alike but for a word or two ("the rent is", "the deposit is"), those words of `a`.
Words substitutedIn(Words a, Words b);

/// Finds among many sets of words those most like another, in time that hardly grows with their number.
class Index {
 public:
  explicit Index(std::vector<Words> sets);

  /// A few of the sets before `limit` that share the rarest of these words, the most alike first.
  std::vector<size_t> nearest(Words words, size_t limit = kNone) const;
  bool has(uint32_t word) const { return !postingsOf(word, kNone).empty(); }
  size_t countAbsent(Words words) const;

 private:
  std::span<const uint64_t> postingsOf(uint32_t word, size_t limit) const;

  std::vector<Words> sets_;
  std::vector<uint64_t> postings_;  ///< word and set, ascending
};

}  // namespace thoughtgraph::prose
