#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "../../text/prose/clauses.h"
#include "../../text/prose/likeness.h"
#include "markers.h"

namespace thoughtgraph::merging {

using prose::Clause;
using prose::Clauses;
using prose::Figure;
using prose::Hash;
using prose::Index;
using prose::kNone;
using prose::Table;
using prose::Words;

/// A merged document laid against its sources.
struct Comparison {
  Comparison(std::vector<std::string_view> documents, std::string_view merged);

  std::vector<Marker> markers;  ///< in the answer
  Clauses sources;
  Clauses answer;
  Index answerIndex;
  /// By signature, the first clause that has it.
  Table firstInSources;
  Table firstInAnswer;
  /// For each figure of the sources, the figure of the answer that keeps it, or kNone. Two share one only if their
  /// clauses say the same.
  std::vector<size_t> keptAs;
};

/// Whether a name in one clause is not among the other's words.
bool namesSomeoneElse(const Clauses& clauses, size_t clause, Words others);

}  // namespace thoughtgraph::merging
