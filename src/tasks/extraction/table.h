#pragma once

#include "plan.h"

namespace thoughtgraph::extraction {

/// The answer, its evidence and its notes, from a state for each document, in order.
Conclusion tableOf(const States& documents, const Plan& plan);

}  // namespace thoughtgraph::extraction
