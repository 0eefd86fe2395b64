#include "prompter.h"

#include "../../core/prompt.h"
#include "../shared/lists.h"
#include "../shared/prompting.h"

namespace thoughtgraph {
namespace {

std::string setLines(const Field& state, const Field& second) {
  return listLine("Set A", state["set1"]) + "\n" + listLine("Set B", second);
}

std::string attemptCase(const Field& state) {
  answerOf(state);
  const Field second = state["subset"].present() ? state["subset"] : state["set2"];
  return setLines(state, second) + "\nAttempt: " + shownList(state["current"]);
}

}  // namespace

std::string SetIntersectionPrompter::generatePrompt(int /*numBranches*/, const State& state) const {
  const Field fields(state, "state");
  const Family family = familyOf(fields);
  if (isSplitting(fields)) return splitListPrompt(fields["set2"]);
  if (family == Family::Tot && hasAnswer(fields)) return improvePrompt(state);
  return renderPrompt(family == Family::Cot ? "set_intersection/intersect_in_steps" : "set_intersection/intersect",
                      {{"sets", setLines(fields, fields[family == Family::Got ? "subset" : "set2"])}});
}

std::string SetIntersectionPrompter::aggregationPrompt(const States& states) const {
  const std::vector<Field> pair = stateFields(states, 2, 2);
  for (const Field& state : pair) answerOf(state);
  return renderPrompt("set_intersection/join",
                      {{"first", shownList(pair[0]["current"])}, {"second", shownList(pair[1]["current"])}});
}

std::string SetIntersectionPrompter::improvePrompt(const State& state) const {
  const Field fields(state, "state");
  return renderPrompt("set_intersection/correct", {{"case", attemptCase(fields)}, {"feedback", feedbackLine(fields)}});
}

std::string SetIntersectionPrompter::validationPrompt(const State& state) const {
  return judgePrompt("set_intersection/rule", state, attemptCase);
}

std::string SetIntersectionPrompter::scorePrompt(const States& states) const {
  return ratePrompt("set_intersection/rule", states, attemptCase);
}

}  // namespace thoughtgraph
