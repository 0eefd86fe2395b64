#include "task.h"

namespace thoughtgraph {
namespace {

Task plan(const Problem& problem) {
  const Field group = problem.input["group"];
  if (problem.method.text() != "auto" && group.orElse(false).flag())
    group.fail("is only for the method \"auto\", in which code does the counting");
  return problem.method.text() == "auto" ? planAutoKeywordCounting(problem) : planPaperKeywordCounting(problem);
}

}  // namespace

BuiltInTask keywordCountingTask() {
  return {"keyword_counting",
          plan,
          gradeKeywordCounting,
          simulateKeywordCounting,
          makePrompter<KeywordCountingPrompter>,
          makeParser<KeywordCountingParser>};
}

}  // namespace thoughtgraph
