#pragma once

#include <string>

#include "value.h"

namespace thoughtgraph {

/// Turns states into prompts. A state that lacks what the prompt needs throws an Error.
class Prompter {
 public:
  virtual ~Prompter() = default;

  /// Asks for the next step from `state`. `numBranches` is how many answers one reply should hold, for tasks that
  /// branch within a reply; the built-in tasks branch by sampling and ignore it.
  virtual std::string generatePrompt(int numBranches, const State& state) const = 0;
  /// Asks for the states' answers to be combined into one.
  virtual std::string aggregationPrompt(const States& states) const = 0;
  /// Asks for the state's answer to be corrected. A `feedback` key says what is known to be wrong.
  virtual std::string improvePrompt(const State& state) const = 0;
  /// Asks whether the state's answer is right.
  virtual std::string validationPrompt(const State& state) const = 0;
  /// Asks for a rating of each state's answer.
  virtual std::string scorePrompt(const States& states) const = 0;
};

}  // namespace thoughtgraph
