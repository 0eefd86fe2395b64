#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/numbers.h"
#include "../../core/random.h"

namespace thoughtgraph {

/// A prompt as the simulated model sees it, and that model's luck. It knows nothing but the prompt: where something
/// that it needs is not there, an accessor throws, and the reply is a complaint.
class Simulation {
 public:
  Simulation(std::string_view prompt, Random random, double errorRate)
      : random(random), prompt_(prompt), errorRate_(errorRate) {}

  /// Whether the prompt was made from this wording. If so, its worked examples are passed over from now on.
  bool asks(std::string_view wording);

  /// For a wording that starts with a blank or a tag: what fills each of its blanks, if the prompt was made from it.
  std::optional<std::vector<std::string_view>> blanksOf(std::string_view wording) const;

  /// For a prompt that asks to validate or to rate, by the wording of `rule`: the reply, given each case's mistakes.
  std::optional<std::string> judge(std::string_view rule, size_t (*mistakesIn)(Simulation& oneCase));

  /// What follows "Label:" or "Label (…):" on the last line that starts so.
  std::string_view line(std::string_view label) const;
  Numbers numbers(std::string_view label) const;
  bool hasTag(std::string_view tag) const;
  /// What the tag holds, with escapeTags undone.
  std::string tag(std::string_view tag) const;
  std::string_view prompt() const { return prompt_; }

  /// How many mistakes it makes in work on this many items or sentences.
  size_t mistakes(size_t items);
  /// The list with its mistakes: a number dropped, doubled, or swapped with the next.
  Numbers slip(Numbers numbers, size_t items);

  /// The reply to a prompt that asks for a list in parts.
  std::optional<std::string> splitList();

  Random random;

 private:
  std::string_view prompt_;
  double errorRate_;
};

/// Thrown where a prompt lacks what its answer needs.
struct PromptLacks {
  std::string what;
};

}  // namespace thoughtgraph
