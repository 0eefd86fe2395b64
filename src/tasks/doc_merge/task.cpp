#include "task.h"

#include "../../core/text.h"
#include "coverage.h"

namespace thoughtgraph {
namespace {

Task plan(const Problem& problem) {
  return problem.method.text() == "auto" ? planAutoDocMerge(problem) : planPaperDocMerge(problem);
}

}  // namespace

Task mergeTaskFor(const Field& input) {
  const std::vector<Field> documents = input["documents"].items();
  if (documents.empty()) input["documents"].fail("is empty; it must hold the documents to merge");
  for (const Field& document : documents) {
    if (trim(document.text()).empty()) document.fail("is empty");
  }
  input["kind"].orElse("").text();

  Task task;
  task.blankAnswer = "";
  task.verifiesAnswer = true;
  task.conclude = [sources = input["documents"].value()](const States& states) {
    return merging::concludeMerge(
        sources, states.empty() || !states.front().has("current") ? Value("") : states.front()["current"]);
  };
  return task;
}

BuiltInTask docMergeTask() {
  return {
      "doc_merge", plan, gradeDocMerge, simulateDocMerge, makePrompter<DocMergePrompter>, makeParser<DocMergeParser>};
}

}  // namespace thoughtgraph
