#pragma once

#include "../shared/task_parser.h"
#include "items.h"

namespace thoughtgraph {

/// Sets `current` to a permutation of the items' numbers. Any other reply gives "[]", and a note that names its faults.
class RankingParser : public TaskParser {
 public:
  explicit RankingParser(Reading reading = Reading::Tolerant, std::shared_ptr<const ranking::Items> items = nullptr)
      : TaskParser(reading), items_(std::move(items)) {}

  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override;
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override;
  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override;

 private:
  States ranked(const Field& state, const Texts& texts, Report& report) const;

  std::shared_ptr<const ranking::Items> items_;
};

}  // namespace thoughtgraph
