#include "registry.h"

#include "../core/error.h"
#include "../core/text.h"
#include "doc_merge/task.h"
#include "keyword_counting/task.h"
#include "ranking/task.h"
#include "set_intersection/task.h"
#include "sorting/task.h"

namespace thoughtgraph {
namespace {

template <typename ItsPrompter, typename ItsParser>
BuiltInTask entry(const char* name, decltype(BuiltInTask::plan) plan, decltype(BuiltInTask::grade) grade,
                  decltype(BuiltInTask::simulate) simulate) {
  return {name,
          []() -> std::shared_ptr<const Prompter> { return std::make_shared<ItsPrompter>(); },
          [](Reading reading) -> std::shared_ptr<const Parser> { return std::make_shared<ItsParser>(reading); },
          plan,
          grade,
          simulate};
}

}  // namespace

const std::vector<BuiltInTask>& builtInTasks() {
  static const std::vector<BuiltInTask> tasks{
      entry<SortingPrompter, SortingParser>("sorting", planSorting, gradeSorting, simulateSorting),
      entry<SetIntersectionPrompter, SetIntersectionParser>("set_intersection", planSetIntersection,
                                                            gradeSetIntersection, simulateSetIntersection),
      entry<KeywordCountingPrompter, KeywordCountingParser>("keyword_counting", planKeywordCounting,
                                                            gradeKeywordCounting, simulateKeywordCounting),
      entry<DocMergePrompter, DocMergeParser>("doc_merge", planDocMerge, gradeDocMerge, simulateDocMerge),
      entry<RankingPrompter, RankingParser>("ranking", planRanking, gradeRanking, simulateRanking),
  };
  return tasks;
}

const BuiltInTask* findBuiltInTask(const std::string& name) {
  for (const BuiltInTask& task : builtInTasks()) {
    if (task.name == name) return &task;
  }
  return nullptr;
}

const BuiltInTask& builtInTask(const std::string& name) {
  if (const BuiltInTask* task = findBuiltInTask(name)) return *task;
  std::vector<std::string> names;
  for (const BuiltInTask& task : builtInTasks()) names.push_back(task.name);
  throw Error("unknown_task",
              "There is no task \"" + excerpt(name) + "\". The built-in tasks are " + join(names, ", "));
}

}  // namespace thoughtgraph
