#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "parser.h"
#include "value.h"

namespace thoughtgraph {

/// What a request is for. The first three make thoughts, the next two ask a judge, and a check asks no model.
enum class Purpose : uint8_t { Generate, Aggregate, Improve, Score, Validate, Check };

constexpr bool asksJudge(Purpose purpose) { return purpose == Purpose::Score || purpose == Purpose::Validate; }

/// "generate". It is also the name of the step that a node uses unless it names another.
const char* nameOf(Purpose purpose);

/// What a step is used on.
struct StepInput {
  /// One, or all that are combined or rated together. A state that failed its check has the reason as `feedback`.
  const States& states;
  Purpose purpose;
  /// How many answers one reply should hold, for steps that branch within a reply.
  size_t branches = 1;
};

struct StepRequest {
  std::string prompt;
  /// A JSON Schema, where the reply is data. The prompt must say the shape too, since a model may never see this.
  Value schema;
  /// Sends it to the judge, where ratings and validations go in any case.
  bool forJudge = false;
};

struct StepReply {
  const std::string& text;
  /// Those of the request that it answers.
  const std::string& prompt;
  const Value& schema;
};

/// One thing that a task can ask a model. A graph's node names the step that it uses.
struct NamedStep {
  std::function<StepRequest(const StepInput&)> request;

  /// What one reply says. By purpose, that is an array of new states, each of which is laid over its parents; an array
  /// with a rating for each state; or {"verdict": "yes" | "no" | "unknown", "reason": "…"}. A reply that holds no
  /// answer gets a `no_answer` note in the report.
  std::function<Value(const StepInput&, const StepReply&, Report&)> read;

  /// If set, gives the ratings, or true or false, from all of a judge's samples. Otherwise the run takes the mean of
  /// the ratings, or the verdict of the majority.
  std::function<Value(const StepInput&, const Texts&)> readTogether;
};

}  // namespace thoughtgraph
