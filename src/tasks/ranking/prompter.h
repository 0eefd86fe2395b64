#pragma once

#include "../../core/prompter.h"
#include "items.h"

namespace thoughtgraph {

/// State: `items`, perhaps `columns`, `criterion`, and `current`, the items' numbers from 1, best first. Where the
/// prompter holds the items, `ids` takes the place of all but `current`.
class RankingPrompter : public Prompter {
 public:
  explicit RankingPrompter(std::shared_ptr<const ranking::Items> items = nullptr) : items_(std::move(items)) {}

  std::string generatePrompt(int numBranches, const State& state) const override;
  std::string aggregationPrompt(const States& states) const override;
  std::string improvePrompt(const State& state) const override;
  std::string validationPrompt(const State& state) const override;
  std::string scorePrompt(const States& states) const override;

 private:
  std::string itemLines(const Field& state) const;
  std::string attemptCase(const Field& state) const;

  std::shared_ptr<const ranking::Items> items_;
};

}  // namespace thoughtgraph
