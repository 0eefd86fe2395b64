#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../../../core/task.h"

/// Prompts of numbered questions, each of which gets a short answer.
///
/// A prompt's state has `batch`, its number, and `questions`. A question is an object with the text to show as `shown`,
/// and whatever else its maker needs. The reply adds `current`, an answer for each.
namespace thoughtgraph::counting {

/// Puts the questions, in order, into prompts of at most `most` and within `tokens`, but at least one in each. Each
/// prompt also gets the questions that `controls` makes for its number, and is shuffled.
Selection inBatches(const Value::Array& questions, size_t most, size_t tokens,
                    const std::function<Value::Array(size_t batch)>& controls);

/// "1. …", a question after another.
std::string numbered(const State& batch);

/// The schema of {"1": answer, "2": answer, …}.
Value answersSchema(const State& batch, const Value& answer);

/// NamedStep::read for such a prompt. A reply that leaves a number out is no answer.
Value readAnswers(const StepInput& input, const StepReply& reply, Report& report);

/// The answer to one question of a batch; empty if there is none.
const std::string& answerIn(const State& batch, size_t question);

}  // namespace thoughtgraph::counting
