#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../../../core/random.h"
#include "../../../core/step.h"

/// One request to a judge: numbered cases, each answered with one of a few words. Some cases are *controls*, which look
/// like the rest and list under `right` the answers that code accepts. So each request tests the judge that answers it.
namespace thoughtgraph::merging {

using Choices = std::vector<std::string>;

/// A request for {"1": choice, "2": choice, …}.
StepRequest questionnaire(std::string prompt, size_t cases, const Choices& choices);

/// A new state with the `answers`, one for each case; or none if the reply lacks any of them.
Value readAnswers(const StepReply& reply, Report& report);

/// Whether there is an answer for each case, and a right one for each control.
bool passesControls(const Value& cases, const Value& answers);

/// The cases with the controls among them, at random places.
Value::Array withControls(Value::Array cases, const Value::Array& controls, Random& random);

/// Whether a control can be made of a sentence: it is whole, short, and speaks for itself.
bool suitsAControl(std::string_view sentence);

/// Sentences on unrelated things, for documents that have too few that suit.
std::vector<std::string_view> spareSentences();

}  // namespace thoughtgraph::merging
