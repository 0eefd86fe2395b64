#pragma once

#include "../clean/clean_text.h"
#include "candidate.h"

namespace thoughtgraph::reading {

/// Every list of terms with a count that is not JSON, as an object: "- Peru: 2", "Peru (2), Oman (1)", a table.
/// A list goes on across blank lines and the headings of its groups, and leaves out the totals and remarks below it.
Candidates countedTerms(const CleanText& clean);

}  // namespace thoughtgraph::reading
