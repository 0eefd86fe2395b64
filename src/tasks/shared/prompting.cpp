#include "prompting.h"

#include "../../core/prompt.h"
#include "../../core/text.h"

namespace thoughtgraph {

Family familyOf(const Field& state) {
  const Field method = state["method"];
  const std::string& name = method.value().text();
  if (name.starts_with("io")) return Family::Io;
  if (name.starts_with("cot")) return Family::Cot;
  if (name.starts_with("tot")) return Family::Tot;
  if (name.starts_with("got") || name == "auto") return Family::Got;
  method.expected("\"auto\", or a name that starts with io, cot, tot or got");
}

size_t phaseOf(const Field& state) { return state["phase"].integer(0, 2); }

bool isSplitting(const Field& state) { return familyOf(state) == Family::Got && phaseOf(state) == 0; }

bool hasAnswer(const Field& state) { return !state["current"].orElse("").text().empty(); }

const std::string& answerOf(const Field& state) {
  if (state["current"].text().empty()) state["current"].fail("is empty; this step needs an answer to work on");
  return state.value()["current"].text();
}

std::string feedbackLine(const Field& state) {
  const Field feedback = state["feedback"];
  return feedback.present() ? "Known fault: " + inlined(feedback.text()) + "\n" : "";
}

std::string scoreTag(size_t index, size_t count) { return count == 1 ? "Score" : "Score" + std::to_string(index + 1); }

std::string judgePrompt(std::string_view rule, const State& state, const CaseWriter& writeCase) {
  return renderPrompt("shared/validate",
                      {{"rule", std::string(promptWording(rule))}, {"case", writeCase(Field(state, "state"))}});
}

std::string ratePrompt(std::string_view rule, const States& states, const CaseWriter& writeCase) {
  const std::vector<Field> fields = stateFields(states, 1, kAnyCount);
  std::vector<std::string> cases;
  std::vector<std::string> tags;
  for (size_t i = 0; i < fields.size(); ++i) {
    cases.push_back("Case " + std::to_string(i + 1) + "\n" + writeCase(fields[i]));
    tags.push_back("<" + scoreTag(i, fields.size()) + ">N</" + scoreTag(i, fields.size()) + ">");
  }
  return renderPrompt(
      "shared/score",
      {{"rule", std::string(promptWording(rule))}, {"cases", join(cases, "\n\n")}, {"tags", join(tags, " ")}});
}

}  // namespace thoughtgraph
