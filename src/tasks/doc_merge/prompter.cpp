#include "prompter.h"

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../shared/prompting.h"
#include "parts.h"

namespace thoughtgraph {
namespace {

std::string sources(const Field& state) {
  const std::vector<Field> documents = state["documents"].items();
  std::vector<std::string> texts;
  std::vector<std::string> names;
  const Value::Array& allNames = state.value()["names"].items();
  for (const size_t index : coveredDocuments(state)) {
    texts.push_back(documents[index].text());
    names.push_back(index < allNames.size() ? allNames[index].text() : "");
  }
  return sourceBlocks(state["kind"], texts, names);
}

std::string draftCase(const Field& state) { return sources(state) + "\n\n" + tagged("S", answerOf(state)); }

/// A state may be one `section`, out of so many `sections`.
bool isSection(const Field& state) { return state["section"].present(); }

std::string scopeOf(const Field& state) { return scopeLine(state.value()["sections"].number() > 1); }

}  // namespace

std::string DocMergePrompter::generatePrompt(int /*numBranches*/, const State& state) const {
  const Field fields(state, "state");
  const Family family = familyOf(fields);
  if (family != Family::Io && family != Family::Cot && hasAnswer(fields)) return improvePrompt(state);
  if (isSection(fields)) {
    return renderPrompt("doc_merge/merge_section",
                        {{"instruction", ""}, {"scope", scopeOf(fields)}, {"sources", sources(fields)}});
  }
  // Only the graph methods work on some of the documents.
  const Field shown = family == Family::Got ? fields : Field(state.without("parts"), "state");
  return renderPrompt(family == Family::Cot ? "doc_merge/merge_in_steps" : "doc_merge/merge",
                      {{"sources", sources(shown)}});
}

std::string DocMergePrompter::aggregationPrompt(const States& states) const {
  const std::vector<Field> fields = stateFields(states, 1, kAnyCount);
  std::vector<std::string> blocks;
  blocks.reserve(fields.size());
  for (const Field& state : fields) blocks.push_back(tagged("S" + std::to_string(blocks.size() + 1), answerOf(state)));
  const std::string drafts = "Drafts: " + std::to_string(blocks.size()) + "\n\n" + join(blocks, "\n\n");
  if (!coversAllDocuments(fields[0])) {
    return renderPrompt("doc_merge/combine_parts", {{"drafts", kindLine(fields[0]["kind"]) + drafts}});
  }
  return renderPrompt("doc_merge/combine_drafts", {{"sources", sources(fields[0])}, {"drafts", drafts}});
}

std::string DocMergePrompter::improvePrompt(const State& state) const {
  const Field fields(state, "state");
  return renderPrompt(isSection(fields) ? "doc_merge/repair_section" : "doc_merge/improve",
                      {{"instruction", ""},
                       {"scope", scopeOf(fields)},
                       {"case", draftCase(fields)},
                       {"feedback", feedbackLine(fields)}});
}

std::string DocMergePrompter::validationPrompt(const State& state) const {
  return judgePrompt("doc_merge/rule", state, draftCase);
}

std::string DocMergePrompter::scorePrompt(const States& states) const {
  return renderPrompt("doc_merge/score", {{"case", draftCase(stateFields(states, 1, 1)[0])}});
}

}  // namespace thoughtgraph
