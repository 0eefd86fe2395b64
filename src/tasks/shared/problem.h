#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "../../core/field.h"
#include "../../core/task.h"

namespace thoughtgraph {

/// A caller's problem, with its options read and their defaults filled in.
struct Problem {
  explicit Problem(const Value& problem);

  Field input;
  Field method;
  /// Present if the problem is that of a saved run, and its task has a plan.
  Field savedPlan;
  Reading reading;
  /// What a prompt and its reply must fit in, for `auto`.
  size_t contextTokens;
  /// How often `auto` asks for a correction of one part.
  size_t tries;
  /// The most numbers, items or sentences that `auto` puts in one prompt, if the caller has said.
  std::optional<size_t> partSize;
  /// The caller's cap on the samples of each step.
  size_t mostSamples;

  /// The saved plan, or else what `make` gives. A file may be damaged, so it is read as carefully as any input.
  Field plan(const std::function<Value()>& make) const {
    return savedPlan.present() ? savedPlan : Field(make(), "plan");
  }

  /// The tokens left for a prompt's material and its reply, beside `wording`, feedback and a request to try again.
  size_t roomBeside(std::string_view wording) const;

  /// Refuses, before anything is paid for, a method that will need `samples` replies for each of `parts` parts.
  void requireWithinRequestLimit(size_t parts, size_t samples) const;
};

/// Feedback in a prompt is cut to this many bytes, so that its room is known.
inline constexpr size_t kLongestFeedback = 240;

/// The verdict on something with these faults, which may be none.
Verdict verdictOn(const std::string& faults);

/// The place in a list of `count` that a state names under a key.
size_t indexIn(const State& state, std::string_view key, size_t count);

/// A state for each of `count` parts of a plan, which has its place under `key`.
Selection numberedStates(const char* key, size_t count);

/// A plan's [start, end], which must lie within `size`.
Span spanIn(const Field& pair, size_t size);
Value pairOf(Span span);

/// A scorer that scores each state alone.
Scorer eachState(std::function<double(const State&)> score);

}  // namespace thoughtgraph
