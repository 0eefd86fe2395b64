#include "question.h"

#include <algorithm>
#include <memory>

#include "../core/five_methods.h"
#include "../core/json.h"
#include "../core/prompt.h"
#include "../core/schema.h"
#include "../core/tokens.h"

namespace thoughtgraph {
namespace {

constexpr size_t kLongestReason = 240;

/// As the ledger holds it: the prompt alone, if there is no more to it.
Value entryFor(StepRequest request) {
  if (request.schema.isNull() && !request.forJudge) return std::move(request.prompt);
  Value::Object members{{"prompt", std::move(request.prompt)}};
  if (!request.schema.isNull()) members.emplace_back("schema", request.schema);
  if (request.forJudge) members.emplace_back("role", "judge");
  return members;
}

std::optional<Note> whyUnusable(const Reply& reply) {
  if (reply.failed) return Note{"failed", "There was no reply: " + reply.text.text()};
  if (reply.refused) return Note{"no_answer", "The model declined to answer."};
  if (reply.promptCut) return Note{"truncated", "The server cut the prompt, so the reply is no answer to it."};
  if (reply.truncated) return Note{"truncated", "The reply was cut off before its end."};
  return std::nullopt;
}

class Asking : public std::enable_shared_from_this<Asking> {
 public:
  Asking(Evaluation& evaluation, Question question)
      : evaluation_(evaluation), question_(std::move(question)), node_(*question_.unit->step->node) {}

  void begin() {
    const Value* made = evaluation_.call("prompt " + question_.id, question_.states, [&](const Task& task) {
      return entryFor(
          stepOf(task, node_, question_.purpose).request({question_.states, question_.purpose, node_.branches}));
    });
    if (!made) return;
    prompt_ = made->isString() ? *made : (*made)["prompt"];
    schema_ = (*made)["schema"];
    forJudge_ = asksJudge(question_.purpose) || made->has("role");
    remarkIfTooLong();
    send(prompt_, question_.samples);
  }

 private:
  void remarkIfTooLong() {
    const auto& context = evaluation_.settings.contextTokens;
    const size_t tokens = context ? estimateTokens(prompt_.text()) : 0;
    if (!context || tokens <= *context) return;
    evaluation_.remark(question_.id,
                       {"prompt_too_long", "The prompt of \"" + question_.id + "\" has about " +
                                               counted(tokens, "token") + ", and options.contextTokens is " +
                                               std::to_string(*context) + ". The model may not see all of it."},
                       !evaluation_.verifiesAnswer());
  }

  void send(const Value& prompt, size_t count) {
    firstOfRound_ = sent_;
    open_ = count;
    const Value portable = schema_.isNull() ? schema_ : portableSchema(schema_);
    for (size_t i = 0; i < count; ++i, ++sent_) {
      Request request{question_.id + "#" + std::to_string(sent_), question_.purpose, question_.unit, prompt, sent_};
      request.schema = portable;
      request.forJudge = forJudge_;
      request.onReply = [self = shared_from_this()](Request& answered) {
        const Value* reading = self->read(answered);
        if (!reading) return;
        self->question_.use(answered, *reading,
                            [self, &answered](const Fault& fault) { self->judged(answered, fault); });
      };
      evaluation_.addRequest(std::move(request));
    }
  }

  /// Sets the request's notes and span. Returns null if the task's code threw or is missing, like Evaluation::call.
  const Value* read(Request& request) {
    const Reply& reply = *request.reply;
    Value::Array parts = request.unit->states;
    parts.insert(parts.end(), {request.prompt, reply.text, reply.truncated, reply.refused, reply.failed,
                               request.purpose == Purpose::Validate});
    Value input = std::move(parts);

    constexpr size_t kMostRemembered = 4;
    auto& readings = request.unit->readings;
    const auto same = std::ranges::find(readings, input, &std::pair<Value, Value>::first);
    if (same != readings.end()) input = same->first;
    const Value* reading = evaluation_.call("read " + request.id, input, [&](const Task& task) {
      if (same != readings.end()) return same->second;
      Value fresh = readAfresh(stepOf(task, node_, question_.purpose), request);
      if (readings.size() < kMostRemembered) readings.emplace_back(input, fresh);
      return fresh;
    });
    if (reading) {
      request.notes = (*reading)["notes"];
      request.span = (*reading)["span"];
    }
    return reading;
  }

  Value readAfresh(const NamedStep& step, const Request& request) const {
    Report report;
    Value value;
    auto fault = whyUnusable(*request.reply);
    if (!fault) {
      try {
        const StepReply reply{request.reply->text.text(), request.prompt.text(), schema_};
        value = step.read({request.unit->states, question_.purpose, node_.branches}, reply, report);
        if (question_.shape) value = question_.shape(value, report);
      } catch (const std::runtime_error& error) {
        fault = Note{"no_answer", std::string("The parser could not read the reply: ") + error.what()};
      }
    }
    const bool unparsed = fault.has_value();
    if (unparsed) report.notes.push_back(*fault);
    for (Note& note : report.notes) note.textIndex.reset();

    const auto unanswered = std::ranges::find_if(report.notes, &Note::meansUnanswered);
    if (!fault && unanswered != report.notes.end()) fault = *unanswered;
    Value::Object reading{fault ? Value::Member{"fault", fault->message} : Value::Member{"value", value}};
    if (unparsed) reading.emplace_back("unparsed", true);
    if (!report.notes.empty()) reading.emplace_back("notes", toValue(report.notes));
    if (!fault && !report.answers.empty()) reading.emplace_back("span", toValue(report.answers.front().span));
    return reading;
  }

  void judged(const Request& request, const Fault& fault) {
    anyUsable_ |= !fault;
    // Keep the first sample's reason, so that the order in which replies arrive does not matter.
    if (request.sample == firstOfRound_) {
      reason_ = fault.value_or("");
      blamesReply_ = !request.reply->failed;
    }
    if (--open_ > 0) return;
    if (anyUsable_) return question_.finish(std::nullopt);
    if (sent_ >= question_.samples + node_.retries) return question_.finish(reason_);
    if (!blamesReply_) return send(prompt_, 1);
    const Value* again = evaluation_.call(
        "prompt " + question_.id + "#" + std::to_string(sent_), Value::array({prompt_, reason_}), [&](const Task&) {
          return renderPrompt("run/again", {{"prompt", prompt_.text()},
                                            {"attempt", std::to_string(sent_ - question_.samples + 2)},
                                            {"reason", inlined(excerpt(reason_, kLongestReason))}});
        });
    if (again) send(*again, 1);
  }

  Evaluation& evaluation_;
  Question question_;
  const Node& node_;
  Value prompt_;
  Value schema_;  ///< as the step gave it, by which the reply is read
  bool forJudge_ = false;
  size_t sent_ = 0;
  size_t firstOfRound_ = 0;
  size_t open_ = 0;
  bool anyUsable_ = false;
  bool blamesReply_ = false;
  std::string reason_;
};

Verdict verdictFrom(const Value& verdict) { return {verdict["ok"].flag(), verdict["message"].text()}; }

}  // namespace

void ask(Evaluation& evaluation, Question question) {
  std::make_shared<Asking>(evaluation, std::move(question))->begin();
}

NamedStep stepOf(const Task& task, const Node& node, Purpose purpose) {
  const auto named = task.steps.find(node.stepFor(purpose));
  return named == task.steps.end() ? stepOfFiveMethods(task.prompter, task.parser) : named->second;
}

void verify(Evaluation& evaluation, const Unit& unit, const std::string& id, const States& states,
            const std::function<void(const Verdict&)>& then) {
  const Value* outcome = evaluation.call("check " + id, states, [&](const Task& task) {
    const auto verdict = task.checks.at(unit.step->node->check)(states);
    if (!verdict) return Value::object({{"deferred", true}});
    return verdict->ok ? Value::object({{"ok", true}}) : Value::object({{"ok", false}, {"message", verdict->message}});
  });
  if (!outcome) return;
  if (!outcome->has("deferred")) return then(verdictFrom(*outcome));

  Request request{id + "?", Purpose::Check, &unit, toJson(states)};
  request.onReply = [then](const Request& answered) {
    const Reply& reply = *answered.reply;
    then(reply.failed ? Verdict{false, "The check could not be made: " + reply.text.text(), true}
                      : verdictFrom(tryParseJson(reply.text.text()).value_or(Value())));
  };
  evaluation.addRequest(std::move(request));
}

}  // namespace thoughtgraph
