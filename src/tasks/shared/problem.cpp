#include "problem.h"

#include <algorithm>

#include "../../core/error.h"
#include "../../core/limits.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"

namespace thoughtgraph {

Problem::Problem(const Value& problem)
    : input(Field(problem, "problem")["input"]),
      method(Field(problem, "problem")["method"].orElse("auto")),
      savedPlan(problem["plan"], "plan") {
  const Field fields(problem, "problem");
  Field(problem.without("plan"), "problem")
      .allowOnly({"task", "input", "method", "reading", "options", "graph", "definition"});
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
                "\", this input needs more requests than the limit of 200,000. " +
                (method.text() == "auto" ? "Raise options.partSize, or split the input" : "Use \"auto\""));
}

Verdict verdictOn(const std::string& faults) { return {faults.empty(), excerpt(faults, kLongestFeedback)}; }

size_t indexIn(const State& state, std::string_view key, size_t count) {
  const Field index = Field(state, "state")[key];
  if (count == 0) index.fail("names a part, and the plan has none");
  return index.integer(0, count - 1);
}

Selection numberedStates(const char* key, size_t count) {
  Selection parts;
  for (size_t i = 0; i < count; ++i) parts.states.push_back(Value::object({{key, i}}));
  return parts;
}

Span spanIn(const Field& pair, size_t size) {
  const std::vector<Field> ends = pair.items();
  if (ends.size() != 2) pair.expected("a start and an end");
  const size_t start = ends[0].integer(0, size);
  return {start, ends[1].integer(start, size)};
}

Value pairOf(Span span) { return Value::array({span.start, span.end}); }

Scorer eachState(std::function<double(const State&)> score) {
  return [score = std::move(score)](const States& states) {
    std::vector<double> scores;
    scores.reserve(states.size());
    for (const State& state : states) scores.push_back(score(state));
    return scores;
  };
}

}  // namespace thoughtgraph
