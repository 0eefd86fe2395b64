#pragma once

#include "plan.h"

namespace thoughtgraph::classification {

/// Gives each item the label that most samples voted for, from any states of the parts, and names what is in doubt.
Conclusion tally(const Plan& plan, const States& states);

}  // namespace thoughtgraph::classification
