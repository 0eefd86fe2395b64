#pragma once

#include "../../core/prompter.h"

namespace thoughtgraph {

/// State: `documents`, `parts` (indices into them; empty means all), `current`, `method`, and optionally `kind`
/// and the documents' `names`.
class DocMergePrompter : public Prompter {
 public:
  std::string generatePrompt(int numBranches, const State& state) const override;
  std::string aggregationPrompt(const States& states) const override;
  std::string improvePrompt(const State& state) const override;
  std::string validationPrompt(const State& state) const override;
  std::string scorePrompt(const States& states) const override;
};

}  // namespace thoughtgraph
