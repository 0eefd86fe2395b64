#pragma once

#include "../../core/prompter.h"

namespace thoughtgraph {

/// State: `set1`, `set2`, `current`, `phase`, `method`; after a split also `part` and `subset`.
class SetIntersectionPrompter : public Prompter {
 public:
  std::string generatePrompt(int numBranches, const State& state) const override;
  std::string aggregationPrompt(const States& states) const override;
  std::string improvePrompt(const State& state) const override;
  std::string validationPrompt(const State& state) const override;
  std::string scorePrompt(const States& states) const override;
};

}  // namespace thoughtgraph
