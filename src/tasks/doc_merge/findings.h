#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "../../text/prose/meaning.h"
#include "comparison.h"

namespace thoughtgraph::merging {

/// One thing that is, or may be, wrong with a merge that a model wrote.
struct Finding {
  enum class Kind : uint8_t {
    LostFigure,
    LostDate,
    LostName,
    LostClause,
    LostText,  ///< most of the text, or all that a source adds; its clauses have findings of their own
    ChangedMeaning,
    UnsupportedFigure,
    UnsupportedSentence,
    Repeated,
  };

  enum class Weight : uint8_t {
    Fault,          ///< code is sure
    DoubtfulFault,  ///< a fault unless a judge clears it
    Doubt,          ///< a note unless a judge confirms it
  };

  Kind kind;
  Weight weight;
  /// The clause of the sources, and the part of that source which is lost or changed. kNone where there is none.
  size_t clause = kNone;
  Span span;
  /// The clause of the answer, and the part of the answer that is at fault. kNone for a loss.
  size_t place = kNone;
  Span written;
  prose::Change change = prose::Change::Figure;  ///< for ChangedMeaning
};

/// What code can say of a merge.
struct Findings {
  explicit Findings(const Comparison& comparison);

  std::vector<Finding> all;
  /// For each clause of the sources, the clause of the answer that is most like it, or kNone.
  std::vector<size_t> keptAs;
};

}  // namespace thoughtgraph::merging
