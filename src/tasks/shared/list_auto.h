#pragma once

#include <functional>
#include <string>
#include <vector>

#include "list_methods.h"

/// `auto` for a task on lists of numbers. Code splits, the model does each part and corrects it until it is right, and
/// code joins. A state has `part`, its place in the plan, and then `current`, a list. The joined state has no `part`.
namespace thoughtgraph {

/// What is wrong with an answer.
struct ListFaults {
  size_t count;
  std::string inWords;
};

struct ListMethod {
  /// The wordings that ask for a part and for its correction, and the key under which they ask for the list.
  const char* wording;
  const char* correctingWording;
  const char* key;
  /// The label of each list in a prompt.
  std::vector<const char*> labels;
  bool mayBeEmpty;

  /// The input's lists, and the plan: for each part, its [start, end] in each list.
  std::vector<Numbers> lists;
  Field parts;

  ListFaults (*faultsOf)(const std::vector<Numbers>& lists, const Numbers& answer);
  Numbers (*join)(const States& parts);
};

/// All but the conclusion.
Task planListMethod(const Problem& problem, ListMethod method);

}  // namespace thoughtgraph
