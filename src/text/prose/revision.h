#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "clauses.h"
#include "edits.h"

namespace thoughtgraph::prose {

/// Terms, with the text that they were read from.
struct Passage {
  const Clauses* clauses;
  std::string_view text;
  Terms terms;
};

Passage passageOf(const Clauses& clauses, size_t sentence);

/// A place where two wordings differ. Either side may be empty.
struct Edit {
  Terms gone, came;
  /// How many of those words of content stand nowhere else in the other wording.
  size_t lost = 0;
  size_t added = 0;
  /// How firmly the edit is anchored: the length of the shorter unchanged run beside it. The start or end of a sentence
  /// counts as a long run.
  size_t hold = 0;
  /// The second wording goes on here with what another source says.
  bool isFused = false;
};

/// One wording seen as a revision of another. The second may go on beyond what they share.
struct Revision {
  Revision(Passage first, Passage second, const std::vector<Run>& runs);

  bool hasMoved(const Term& term) const;

  Passage before, after;
  std::vector<Edit> edits;
  /// The sums over the edits, without what another source accounts for.
  size_t lost = 0;
  size_t added = 0;
  /// Most of one is in the other.
  bool isNear = false;

 private:
  void findMoves();

  std::vector<const Term*> moved_;
};

}  // namespace thoughtgraph::prose
