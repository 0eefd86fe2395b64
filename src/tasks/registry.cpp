#include "registry.h"

#include "../core/error.h"
#include "../core/text.h"

// A line for each task: the function, in its folder, that gives it.
#define THOUGHTGRAPH_TASKS(TASK) \
  TASK(docMergeTask)             \
  TASK(extractionTask)           \
  TASK(classificationTask)       \
  TASK(rankingTask)              \
  TASK(keywordCountingTask)      \
  TASK(sortingTask)              \
  TASK(setIntersectionTask)

#define THOUGHTGRAPH_DECLARE(task) BuiltInTask task();
#define THOUGHTGRAPH_CALL(task) task(),

namespace thoughtgraph {

THOUGHTGRAPH_TASKS(THOUGHTGRAPH_DECLARE)

const std::vector<BuiltInTask>& builtInTasks() {
  static const std::vector<BuiltInTask> tasks{THOUGHTGRAPH_TASKS(THOUGHTGRAPH_CALL)};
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
