#pragma once

#include "../../core/prompter.h"

namespace thoughtgraph {

/// State: `original`, `current`, `phase`, `method`, and optionally `subject` ("countries"); after a split also `part`
/// and `sub_text`; after a merge also `aggr1` and `aggr2`.
class KeywordCountingPrompter : public Prompter {
 public:
  std::string generatePrompt(int numBranches, const State& state) const override;
  std::string aggregationPrompt(const States& states) const override;
  std::string improvePrompt(const State& state) const override;
  std::string validationPrompt(const State& state) const override;
  std::string scorePrompt(const States& states) const override;
};

}  // namespace thoughtgraph
