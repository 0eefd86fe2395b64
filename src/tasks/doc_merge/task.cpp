#include "task.h"

#include "../../core/text.h"
#include "writing/account.h"

namespace thoughtgraph {
namespace {

Task plan(const Problem& problem) {
  const std::string& method = problem.method.text();
  const Field instruction = problem.input["instruction"];
  if (method != "auto" && !trim(instruction.orElse("").text()).empty())
    instruction.fail("is only for the method \"auto\", in which the model writes and a judge says what was left out");
  return method == "auto" || method == "verbatim" ? planAlignedDocMerge(problem) : planPaperDocMerge(problem);
}

}  // namespace

Task mergeTaskFor(std::shared_ptr<const merging::Sources> sources) {
  Task task;
  task.blankAnswer = "";
  task.verifiesAnswer = true;
  task.conclude = [sources = std::move(sources)](const States& states) {
    return merging::concludeMerge(
        *sources, states.empty() || !states.front().has("current") ? Value("") : states.front()["current"]);
  };
  return task;
}

BuiltInTask docMergeTask() {
  return {
      "doc_merge", plan, gradeDocMerge, simulateDocMerge, makePrompter<DocMergePrompter>, makeParser<DocMergeParser>};
}

}  // namespace thoughtgraph
