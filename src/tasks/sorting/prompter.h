#pragma once

#include "../../core/prompter.h"

namespace thoughtgraph {

/// State: `original`, `current`, `phase`, `method`; after a split also `part` and `unsorted_sublist`.
class SortingPrompter : public Prompter {
 public:
  std::string generatePrompt(int numBranches, const State& state) const override;
  std::string aggregationPrompt(const States& states) const override;
  std::string improvePrompt(const State& state) const override;
  std::string validationPrompt(const State& state) const override;
  std::string scorePrompt(const States& states) const override;
};

}  // namespace thoughtgraph
