#pragma once

#include <functional>

#include "../../core/field.h"

namespace thoughtgraph {

/// The error of a finished run's answer: 0 for a right one. Null stands for no answer, and counts as an empty one.
/// A run never sees a grader, so the expected answer cannot reach a prompt or a selection.
using Grader = std::function<double(const Field& answer)>;

}  // namespace thoughtgraph
