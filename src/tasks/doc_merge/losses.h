#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "comparison.h"

namespace thoughtgraph::merging {

struct Loss {
  enum class Kind : uint8_t { Figure, Date, Name, Clause };

  Kind kind;
  size_t clause;  ///< of the sources
  Span span;      ///< in that clause's source

  bool isFigure() const { return kind == Kind::Figure || kind == Kind::Date; }
};

/// What a merge lost, and what it made up.
struct Losses {
  explicit Losses(const Comparison& comparison);

  /// Figures and dates first, then names, then clauses.
  std::vector<Loss> lost;
  /// Figures of the answer that are in no source.
  std::vector<size_t> unsupported;
  /// For each clause of the sources, the clause of the answer that is most like it, or kNone.
  std::vector<size_t> keptAs;
  /// Paraphrase does not explain the lost clauses: they are two thirds of the text, or all that a source adds.
  bool lostMostText = false;

  /// Whether the merge is surely wrong. A lost name or clause may only be other words for the same thing.
  bool isFatal() const { return lostMostText || !unsupported.empty() || (!lost.empty() && lost.front().isFigure()); }
  /// For choosing between merges: the lower the better.
  double weight() const;
};

}  // namespace thoughtgraph::merging
