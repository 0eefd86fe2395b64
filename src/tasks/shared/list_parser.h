#pragma once

#include "../../core/field.h"
#include "task_parser.h"

namespace thoughtgraph {

/// Reads the replies of a task whose answer is a list of numbers.
class ListParser : public TaskParser {
 public:
  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override;
  /// Takes exactly two states, and joins their shares of the input in the order of `part`.
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override;
  State parseImproveAnswer(const State& state, const Texts& texts, Report& report) const override;

 protected:
  /// `shareKey` names the key that holds a part's share of the input.
  ListParser(Reading reading, std::string shareKey) : TaskParser(reading), shareKey_(std::move(shareKey)) {}

 private:
  /// What `current` holds in a part that has no answer yet.
  virtual Value unansweredCurrent(const Value& share) const = 0;

  /// Whether a right answer can be the empty list.
  virtual bool mayBeEmpty() const = 0;

  /// `asked` are the states that the prompt was made from: two for a merge.
  std::string readList(const States& asked, const Texts& texts, size_t index, Report& report) const;

  std::string shareKey_;
};

}  // namespace thoughtgraph
