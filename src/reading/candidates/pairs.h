#pragma once

#include "../clean/clean_text.h"
#include "candidate.h"

namespace thoughtgraph::reading {

/// Every run of terms with a count that is not JSON, as an object: "- Peru: 2", "Peru (2), Oman (1)", a table.
Candidates countedTerms(const CleanText& clean);

/// Whether a key is a word about the answer, such as "Total" or "Step 2", and not a term.
bool isAboutTheAnswer(std::string_view key);

}  // namespace thoughtgraph::reading
