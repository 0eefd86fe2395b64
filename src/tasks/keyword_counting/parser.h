#pragma once

#include "../shared/task_parser.h"

namespace thoughtgraph {

class KeywordCountingParser : public TaskParser {
 public:
  using TaskParser::TaskParser;

  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override;
  /// Takes at most two states; a missing one counts as empty.
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override;
  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override;

  /// The JSON object that a reply holds, as text, or "{}".
  std::string stripAnswerJson(const std::string& text, Report& report) const;

 private:
  std::string readCountsOf(const States& asked, const Texts& texts, size_t index, Report& report) const;
};

}  // namespace thoughtgraph
