#include "problem.h"

#include <algorithm>

#include "../../core/error.h"
#include "../../core/limits.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"

namespace thoughtgraph {

Problem::Problem(const Value& problem)
    : input(Field(problem, "problem")["input"]), method(Field(problem, "problem")["method"].orElse("auto")) {
  const Field fields(problem, "problem");
  fields.allowOnly({"task", "input", "method", "reading", "options", "graph", "definition"});
  input.requireWithinInputLimit();
  method.text();
  reading = fields["reading"].orElse("tolerant").oneOf({"tolerant", "strict"}) == "strict" ? Reading::Strict
                                                                                           : Reading::Tolerant;

  const Field options = fields["options"].orElse(Value::object());
  options.allowOnly({"contextTokens", "tries", "partSize", "samples", "retries"});
  contextTokens = options["contextTokens"].orElse(8192).integer(1000, 100'000'000);
  tries = options["tries"].orElse(5).integer(0, 100);
  mostSamples = options["samples"].orElse(kAnyCount).integer(1, kAnyCount);
  if (options["partSize"].present()) partSize = options["partSize"].integer(2, 100'000);
}

size_t Problem::roomBeside(std::string_view wording) const {
  // Feedback and the reason for asking again may be all digits, which are a token each.
  const size_t taken =
      estimateTokens(promptWording(wording)) + estimateTokens(promptWording("run/again")) + (2 * kLongestFeedback);
  constexpr size_t kLeastRoom = 100;
  return std::max(contextTokens, taken + kLeastRoom) - taken;
}

void Problem::requireWithinRequestLimit(size_t parts, size_t samples) const {
  if (static_cast<uint64_t>(parts) * std::min(samples, mostSamples) <= limits::kRequests) return;
  limitExceeded("With the method \"" + method.text() +
                "\", this input needs more requests than the limit of 200,000. Use \"auto\"");
}

Verdict verdictOn(const std::string& faults) { return {faults.empty(), excerpt(faults, kLongestFeedback)}; }

Scorer eachState(std::function<double(const State&)> score) {
  return [score = std::move(score)](const States& states) {
    std::vector<double> scores;
    scores.reserve(states.size());
    for (const State& state : states) scores.push_back(score(state));
    return scores;
  };
}

}  // namespace thoughtgraph
