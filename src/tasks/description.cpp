#include "description.h"

#include <algorithm>

#include "../core/json.h"
#include "../core/prompt.h"
#include "../core/text.h"
#include "registry.h"

namespace thoughtgraph {
namespace {

Value descriptionIn(const std::string& folder) { return parseJson(promptWording(folder + "/description")); }

const Value& entryNamed(const Value& name, const Value& list) {
  const auto entry = std::ranges::find(list.items(), name, [](const Value& each) { return each["name"]; });
  if (entry == list.items().end()) throw std::logic_error("nothing describes " + name.text());
  return *entry;
}

Value spelledOut(const Value& list, const Value& shared) {
  Value::Array entries = list.items();
  for (Value& entry : entries) {
    if (entry.isString()) entry = entryNamed(entry, shared);
  }
  return entries;
}

std::vector<std::string> namesOf(const BuiltInTask& task, const char* list) {
  const std::vector<std::string_view> names = split(promptWording(task.name + "/description/" + list), ' ');
  return {names.begin(), names.end()};
}

}  // namespace

const Value& describeTasks() {
  static const Value descriptions = [] {
    const Value shared = descriptionIn("shared");
    Value::Array all;
    for (const BuiltInTask& task : builtInTasks()) {
      const Value own = descriptionIn(task.name);
      all.push_back(own.with({{"methods", spelledOut(own["methods"], shared["methods"])},
                              {"options", spelledOut(own["options"], shared["options"])}}));
    }
    return all;
  }();
  return descriptions;
}

void checkAgainstDescription(const BuiltInTask& task, const Problem& problem) {
  problem.input.allowOnly(namesOf(task, "inputs"));
  problem.method.oneOf(namesOf(task, "methods"));
}

}  // namespace thoughtgraph
