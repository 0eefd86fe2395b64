#pragma once

#include <vector>

#include "../shared/documents.h"
#include "../shared/problem.h"
#include "form.h"
#include "grounding.h"

namespace thoughtgraph::extraction {

/// A problem, and how its documents are cut into parts that overlap.
struct Plan {
  struct Part {
    Span span;
    /// The header of the table in which it starts, if it does.
    Span header;
  };

  explicit Plan(const Problem& problem);

  size_t documentOf(const State& state) const { return indexIn(state, "document", parts.size()); }
  const Part& partOf(const State& state) const;
  /// What a prompt shows for a stretch of the state's part.
  Shown shown(const State& state, Span stretch) const;

  Documents documents;
  Form form;
  /// For each document. One without text has none.
  std::vector<std::vector<Part>> parts;
  /// The most tokens of text in one prompt.
  size_t partTokens;
  Value saved;

 private:
  Value make(const Problem& problem) const;
};

}  // namespace thoughtgraph::extraction
