#include "questions.h"

#include "../../../core/random.h"
#include "../../../core/text.h"
#include "../../../core/tokens.h"
#include "../../shared/step_reading.h"

namespace thoughtgraph::counting {
namespace {

size_t tokensFor(const Value& question) {
  // Its number, twice, and a short answer.
  constexpr size_t kBeside = 16;
  return estimateTokens(question["shown"].text()) + kBeside;
}

}  // namespace

Selection inBatches(const Value::Array& questions, size_t most, size_t tokens,
                    const std::function<Value::Array(size_t batch)>& controls) {
  Selection batches;
  for (size_t next = 0; next < questions.size();) {
    Value::Array batch = controls(batches.states.size());
    size_t used = 0;
    for (const Value& control : batch) used += tokensFor(control);
    Random random = Random(next).mix(questions[next]["shown"].text());
    for (size_t taken = 0; taken < most && next < questions.size(); ++taken) {
      used += tokensFor(questions[next]);
      if (taken > 0 && used > tokens) break;
      batch.push_back(questions[next++]);
    }
    random.shuffle(batch);
    batches.states.push_back(Value::object({{"batch", batches.states.size()}, {"questions", std::move(batch)}}));
  }
  return batches;
}

std::string numbered(const State& batch) {
  std::vector<std::string> lines;
  for (const Value& question : batch["questions"].items())
    lines.push_back(std::to_string(lines.size() + 1) + ". " + question["shown"].text());
  return join(lines, "\n");
}

Value answersSchema(const State& batch, const Value& answer) {
  Value::Object properties;
  Value::Array required;
  for (size_t number = 1; number <= batch["questions"].items().size(); ++number) {
    properties.emplace_back(std::to_string(number), answer);
    required.emplace_back(std::to_string(number));
  }
  return Value::object({{"type", "object"},
                        {"properties", std::move(properties)},
                        {"required", std::move(required)},
                        {"additionalProperties", false}});
}

Value readAnswers(const StepInput& /*input*/, const StepReply& reply, Report& report) {
  const auto read = readAfterEcho(reply, report, [&](std::string_view text) { return readSchema(text, reply.schema); });
  if (!read) return Value::array();
  Value::Array answers;
  for (const Value& number : reply.schema["required"].items()) answers.push_back((*read)[number.text()]);
  return Value::array({Value::object({{"current", std::move(answers)}})});
}

const std::string& answerIn(const State& batch, size_t question) {
  static const std::string none;
  const Value::Array& answers = batch["current"].items();
  return question < answers.size() ? answers[question].text() : none;
}

}  // namespace thoughtgraph::counting
