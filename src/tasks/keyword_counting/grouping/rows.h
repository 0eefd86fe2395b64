#pragma once

#include <vector>

#include "confirmation.h"

/// From a judge's verdicts to the rows of the answer.
namespace thoughtgraph::counting {

struct Grouping {
  /// For each row of several spellings, an array of them that starts with its key.
  Value groups;
  /// On the terms that are left apart although they may be one thing. Any makes the run incomplete.
  Notes doubts;
};

/// A row's key is the first of its spellings if they are the caller's keywords, and else the most frequent.
Grouping groupSpellings(const Spellings& spellings, const std::vector<Naming>& namings,
                        const std::vector<JudgedPair>& verdicts, bool areKeywords);

struct Rows {
  /// Each mention that was found is in exactly one, whatever the groups hold.
  std::vector<Mentions> rows;
  /// For each row of several spellings, how often each occurs.
  Value spellings;
};

Rows rowsOf(const std::vector<Mentions>& found, const Value& groups);

}  // namespace thoughtgraph::counting
