#pragma once

#include <functional>
#include <string>

#include "../../core/field.h"

namespace thoughtgraph {

/// The family of a state's `method`, which its prefix decides: "tot2" is Tot. "auto" works on parts, as Got does.
enum class Family { Io, Cot, Tot, Got };
Family familyOf(const Field& state);

/// The state's `phase`: 0 before the split, 1 for a part that has no answer yet, 2 with an answer.
size_t phaseOf(const Field& state);

/// Whether the next generate step splits the input.
bool isSplitting(const Field& state);

/// Whether the state's `current` holds anything. It may be absent.
bool hasAnswer(const Field& state);

/// The state's `current`, which must hold an answer.
const std::string& answerOf(const Field& state);

/// A line that passes on the state's `feedback`, or nothing.
std::string feedbackLine(const Field& state);

/// "Score" for a state rated alone; "Score1", "Score2" for several.
std::string scoreTag(size_t index, size_t count);

/// Describes a state's problem and its answer, for a model to judge.
using CaseWriter = std::function<std::string(const Field& state)>;

/// Validation and score prompts differ between tasks only in the wording named by `rule`, and in the cases.
std::string judgePrompt(std::string_view rule, const State& state, const CaseWriter& writeCase);
std::string ratePrompt(std::string_view rule, const States& states, const CaseWriter& writeCase);

}  // namespace thoughtgraph
