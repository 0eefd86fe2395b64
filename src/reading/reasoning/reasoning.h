#pragma once

#include <string_view>
#include <vector>

#include "../clean/clean_text.h"

namespace thoughtgraph::reading {

struct Reasoning {
  std::vector<Span> blocks;  ///< in the clean text
  bool neverCloses = false;
};

/// Blanks out a model's reasoning and its chat template's markers. Inside <`answerTag`>, markers are only text.
Reasoning setReasoningAside(CleanText& clean, std::string_view answerTag);

}  // namespace thoughtgraph::reading
