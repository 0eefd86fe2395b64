#pragma once

#include <functional>
#include <memory>
#include <string>

#include "evaluation.h"

/// Asking a model for its opinion, and testing it before it is believed.
namespace thoughtgraph {

/// Asks for a rating of each of the unit's states. `then` is given null if no reply could be used.
void askRatings(Evaluation& evaluation, const Unit& unit, const std::function<void(const Value& ratings)>& then);

/// Asks whether the unit's state is right. Without a usable reply, the verdict is unknown.
void askVerdict(Evaluation& evaluation, const Unit& unit, const std::function<void(const Verdict&)>& then);

/// The test of a step's judge. The node's `controls` selector makes cases from the thoughts to be judged, each a state
/// whose `expected` is the right verdict. They are put to the judge like any other, without that key.
class JudgeTest : public std::enable_shared_from_this<JudgeTest> {
 public:
  /// Starts once all of `input` has arrived. The other questions do not wait for it; only their verdicts do.
  static std::shared_ptr<JudgeTest> start(Evaluation& evaluation, const Step& step, Flow* input);

  explicit JudgeTest(Evaluation& evaluation) : evaluation_(evaluation), done_(evaluation.flows.waiting()) {}

  /// Passes the verdict on when the test is over: as it is if the judge got every control right, and else as unknown.
  void believe(Verdict verdict, std::function<void(const Verdict&)> then);

 private:
  Flow* putControls(const Step& step, const Entries& controls);
  void conclude(const Step& step, const Entries& answered);

  Evaluation& evaluation_;
  Flow* done_;
  std::string fault_;  ///< why the judge is not believed; empty if it is
};

}  // namespace thoughtgraph
