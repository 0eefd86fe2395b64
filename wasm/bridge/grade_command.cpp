#include "../../src/tasks/registry.h"
#include "commands.h"

namespace thoughtgraph::bridge {

Value gradeCommand(const Value& arguments) {
  const BuiltInTask& task = builtInTask(Field(arguments["task"], "task").text());
  const Grader grader = task.grade({arguments["input"], "input"}, {arguments["expected"], "expected"});
  return grader({arguments["answer"], "answer"});
}

}  // namespace thoughtgraph::bridge
