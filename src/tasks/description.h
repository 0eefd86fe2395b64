#pragma once

#include "../core/value.h"

namespace thoughtgraph {

struct BuiltInTask;
struct Problem;

/// Each built-in task's description.json, in which a method or an option that is only a name has been replaced by its
/// entry in shared/description.json. wasm/lib/description.ts explains the fields.
const Value& describeTasks();

/// Throws unless the problem's method and the keys of its input are among those that the task describes.
void checkAgainstDescription(const BuiltInTask& task, const Problem& problem);

}  // namespace thoughtgraph
