#include "prompter.h"

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../shared/prompting.h"

namespace thoughtgraph {
namespace {

std::string attemptLine(const Field& state) { return "Attempt: " + inlined(answerOf(state)); }

}  // namespace

std::string RankingPrompter::itemLines(const Field& state) const { return ranking::Shown(state, items_.get()).lines(); }

std::string RankingPrompter::attemptCase(const Field& state) const {
  const std::string lines = itemLines(state);
  return lines + "\n" + attemptLine(state);
}

std::string RankingPrompter::generatePrompt(int /*numBranches*/, const State& state) const {
  return renderPrompt("ranking/rank", {{"items", itemLines({state, "state"})}});
}

std::string RankingPrompter::aggregationPrompt(const States& states) const {
  const std::vector<Field> fields = stateFields(states, 2, kAnyCount);
  const std::string items = itemLines(fields.front());
  std::vector<std::string> attempts;
  for (const Field& state : fields) {
    if (itemLines(state) != items) state.fail("must have the criterion and the items of states[0], in the same order");
    attempts.push_back(attemptLine(state));
  }
  return renderPrompt("ranking/combine", {{"items", items}, {"attempts", join(attempts, "\n")}});
}

std::string RankingPrompter::improvePrompt(const State& state) const {
  const Field fields(state, "state");
  return renderPrompt("ranking/correct", {{"case", attemptCase(fields)}, {"feedback", feedbackLine(fields)}});
}

std::string RankingPrompter::validationPrompt(const State& state) const {
  return judgePrompt("ranking/rule", state, [this](const Field& one) { return attemptCase(one); });
}

std::string RankingPrompter::scorePrompt(const States& states) const {
  return ratePrompt("ranking/rule", states, [this](const Field& one) { return attemptCase(one); });
}

}  // namespace thoughtgraph
