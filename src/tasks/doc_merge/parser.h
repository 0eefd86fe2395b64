#pragma once

#include "../shared/task_parser.h"

namespace thoughtgraph {

class DocMergeParser : public TaskParser {
 public:
  using TaskParser::TaskParser;

  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override;
  /// The new states cover every document that any of `states` covers.
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override;
  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override;
  /// Takes exactly one state. Its score is the harmonic mean of the mean Redundancy and Retained ratings.
  std::vector<double> parseScoreAnswer(const States& states, const Texts& texts, Report& report) const override;
};

}  // namespace thoughtgraph
