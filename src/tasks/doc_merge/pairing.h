#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../../text/prose/revision.h"
#include "comparison.h"

namespace thoughtgraph::merging {

/// A stretch of the answer that may keep a sentence of the sources.
struct Counterpart {
  size_t place = kNone;         ///< the sentence of the answer around which it lies
  std::vector<uint32_t> terms;  ///< of the answer. Of a marked conflict it has one version
  std::vector<prose::Run> runs;
  size_t weight = 0;  ///< of the runs
};

/// Which sentence of the answer stands for which of the sources.
class Pairing {
 public:
  static constexpr size_t kAnySource = kNone - 1;
  static constexpr size_t kAnswer = kNone - 2;

  explicit Pairing(const Comparison& comparison);

  /// How often a source has a wording.
  size_t countIn(size_t text, Hash wording) const;
  /// Whether a source uses a word as a name, or `kAnySource` or `kAnswer` does.
  bool isNameIn(size_t text, const prose::Term& term) const { return names_.contains(prose::mixed(term.code, text)); }
  bool isCopy(size_t place) const { return originalOf[place] != kNone; }
  /// Whether a sentence of the answer stands for another sentence of this one's source, and for little else. A
  /// document seldom says a thing twice.
  bool isTakenFrom(size_t sentence, size_t place) const;

  /// For each sentence of the sources, its copy in the answer, or kNone; and the other way round.
  std::vector<size_t> copyOf;
  std::vector<size_t> originalOf;
  /// For each sentence of the sources that has no copy, the best first.
  std::vector<std::vector<Counterpart>> counterparts;
  /// For each sentence of the answer, the sentence of the sources that has the most of it, or kNone.
  std::vector<size_t> ownerOf;
  /// For each sentence of the answer, whether it stands for several wordings of the sources.
  std::vector<bool> isFusion;
  /// For each term of the answer, whether a sentence of the sources has it in that place.
  std::vector<bool> isAccounted;

 private:
  void noteNames();
  bool accountWithin(size_t sentence, size_t place);
  void findCounterparts(size_t sentence, size_t expected, const Index& rewritten);
  Span placesAround(size_t sentence, size_t place, Words words) const;
  Counterpart counterpartAt(size_t sentence, size_t place, Span places) const;
  void addTerms(size_t sentence, Span places, std::vector<uint32_t>& terms) const;
  void account(size_t sentence);

  const Comparison& comparison_;
  const Clauses& sources_;
  const Clauses& answer_;
  Table counts_;
  Table names_;
  std::vector<size_t> ownedTerms_;
};

}  // namespace thoughtgraph::merging
