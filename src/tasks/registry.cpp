#include "registry.h"

#include "../core/error.h"
#include "../core/text.h"
#include "doc_merge/parser.h"
#include "doc_merge/prompter.h"
#include "keyword_counting/parser.h"
#include "keyword_counting/prompter.h"
#include "set_intersection/parser.h"
#include "set_intersection/prompter.h"
#include "sorting/parser.h"
#include "sorting/prompter.h"

namespace thoughtgraph {
namespace {

template <typename ItsPrompter, typename ItsParser>
BuiltInTask entry(const char* name) {
  return {name, []() -> std::shared_ptr<const Prompter> { return std::make_shared<ItsPrompter>(); },
          [](Reading reading) -> std::shared_ptr<const Parser> { return std::make_shared<ItsParser>(reading); }};
}

}  // namespace

const std::vector<BuiltInTask>& builtInTasks() {
  static const std::vector<BuiltInTask> tasks{
      entry<SortingPrompter, SortingParser>("sorting"),
      entry<SetIntersectionPrompter, SetIntersectionParser>("set_intersection"),
      entry<KeywordCountingPrompter, KeywordCountingParser>("keyword_counting"),
      entry<DocMergePrompter, DocMergeParser>("doc_merge"),
  };
  return tasks;
}

const BuiltInTask& builtInTask(const std::string& name) {
  std::vector<std::string> names;
  for (const BuiltInTask& task : builtInTasks()) {
    if (task.name == name) return task;
    names.push_back(task.name);
  }
  throw Error("unknown_task",
              "There is no task \"" + excerpt(name) + "\". The built-in tasks are " + join(names, ", "));
}

}  // namespace thoughtgraph
