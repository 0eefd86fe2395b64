#include "task.h"

namespace thoughtgraph {
namespace {

Task plan(const Problem& problem) {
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
