#pragma once

#include <optional>
#include <string>

#include "../../shared/simulation.h"

namespace thoughtgraph::merging {

/// The simulated model's answers, if the prompt is a questionnaire. It compares words, and knows no paraphrase.
std::optional<std::string> simulateJudge(Simulation& model);

}  // namespace thoughtgraph::merging
