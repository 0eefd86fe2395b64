#include "prompter.h"

#include "../../core/prompt.h"
#include "../shared/lists.h"
#include "../shared/prompting.h"

namespace thoughtgraph {
namespace {

std::string attemptCase(const Field& state) {
  answerOf(state);
  const Field input = state["unsorted_sublist"].present() ? state["unsorted_sublist"] : state["original"];
  return listLine("Input", input) + "\nAttempt: " + shownList(state["current"]);
}

std::string sortPrompt(std::string_view wording, const Field& list) {
  return renderPrompt(wording, {{"input", listLine("Input", list)}});
}

}  // namespace

std::string SortingPrompter::generatePrompt(int /*numBranches*/, const State& state) const {
  const Field fields(state, "state");
  const Family family = familyOf(fields);
  if (family == Family::Got) {
    if (phaseOf(fields) == 0) return splitListPrompt(fields["original"]);
    return phaseOf(fields) == 1 ? sortPrompt("sorting/sort", fields["current"]) : improvePrompt(state);
  }
  if (family == Family::Tot && hasAnswer(fields)) return improvePrompt(state);
  return sortPrompt(family == Family::Cot ? "sorting/sort_in_steps" : "sorting/sort", fields["original"]);
}

std::string SortingPrompter::aggregationPrompt(const States& states) const {
  const std::vector<Field> pair = stateFields(states, 2, 2);
  size_t total = 0;
  for (const Field& state : pair) total += parseNumbers(answerOf(state)).value_or(Numbers()).size();
  return renderPrompt("sorting/merge", {{"first", shownList(pair[0]["current"])},
                                        {"second", shownList(pair[1]["current"])},
                                        {"total", std::to_string(total)}});
}

std::string SortingPrompter::improvePrompt(const State& state) const {
  const Field fields(state, "state");
  return renderPrompt("sorting/correct", {{"case", attemptCase(fields)}, {"feedback", feedbackLine(fields)}});
}

std::string SortingPrompter::validationPrompt(const State& state) const {
  return judgePrompt("sorting/rule", state, attemptCase);
}

std::string SortingPrompter::scorePrompt(const States& states) const {
  return ratePrompt("sorting/rule", states, attemptCase);
}

}  // namespace thoughtgraph
