#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../../core/step.h"
#include "grounding.h"

/// Asking the model to fill in the form from a stretch of text.
namespace thoughtgraph::extraction {

/// `remark` is added to the instructions.
StepRequest readingRequest(const Form& form, const std::vector<size_t>& asked, const Shown& shown,
                           const std::string& remark);

/// What the reply to that request says, checked. Nothing, and a note, if it cannot be used.
std::optional<Things> readThings(const StepReply& reply, const Form& form, const std::vector<size_t>& asked,
                                 const Shown& shown, Report& report);

/// The faults, as the lines of a prompt.
std::string faultsInWords(const Things& things, const Form& form);

}  // namespace thoughtgraph::extraction
