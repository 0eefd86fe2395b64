#include "question.h"

#include <algorithm>
#include <memory>

#include "../core/json.h"
#include "../core/limits.h"
#include "../core/prompt.h"

namespace thoughtgraph {
namespace {

constexpr size_t kLongestReason = 240;

std::string promptFor(const Prompter& prompter, const Question& question) {
  switch (question.purpose) {
    case Purpose::Aggregate:
      return prompter.aggregationPrompt(question.states);
    case Purpose::Improve:
      return prompter.improvePrompt(question.states.front());
    case Purpose::Score:
      return prompter.scorePrompt(question.states);
    case Purpose::Validate:
      return prompter.validationPrompt(question.states.front());
    default:
      return prompter.generatePrompt(static_cast<int>(question.unit->step->node->branches), question.states.front());
  }
}

class Asking : public std::enable_shared_from_this<Asking> {
 public:
  Asking(Evaluation& evaluation, Question question) : evaluation_(evaluation), question_(std::move(question)) {}

  void begin() {
    const Value* prompt = evaluation_.call("prompt " + question_.id, question_.states,
                                           [&](const Task& task) { return promptFor(*task.prompter, question_); });
    if (prompt) send(prompt_ = *prompt, question_.samples);
  }

 private:
  void send(const Value& prompt, size_t count) {
    firstOfRound_ = sent_;
    open_ = count;
    for (size_t i = 0; i < count; ++i, ++sent_) {
      Request request{question_.id + "#" + std::to_string(sent_), question_.purpose, question_.unit, prompt, sent_};
      request.onReply = [self = shared_from_this()](Request& answered) {
        self->question_.read(answered, [self, &answered](const Fault& fault) { self->judged(answered, fault); });
      };
      evaluation_.addRequest(std::move(request));
    }
  }

  void judged(const Request& request, const Fault& fault) {
    anyUsable_ |= !fault;
    // The first sample's reason, whichever came in last.
    if (request.sample == firstOfRound_) {
      reason_ = fault.value_or("");
      blamesReply_ = !request.reply->failed;
    }
    if (--open_ > 0) return;
    if (anyUsable_) return question_.finish(std::nullopt);
    if (sent_ >= question_.samples + question_.unit->step->node->retries) return question_.finish(reason_);
    if (!blamesReply_) return send(prompt_, 1);
    const Value* again = evaluation_.call(
        "prompt " + question_.id + "#" + std::to_string(sent_), Value::array({prompt_, reason_}), [&](const Task&) {
          return renderPrompt("run/again",
                              {{"prompt", prompt_.text()}, {"reason", inlined(excerpt(reason_, kLongestReason))}});
        });
    if (again) send(*again, 1);
  }

  Evaluation& evaluation_;
  Question question_;
  Value prompt_;
  size_t sent_ = 0;
  size_t firstOfRound_ = 0;
  size_t open_ = 0;
  bool anyUsable_ = false;
  bool blamesReply_ = false;
  std::string reason_;
};

std::optional<Note> whyUnusable(const Reply& reply) {
  if (reply.failed) return Note{"failed", "There was no reply: " + reply.text.text()};
  if (reply.refused) return Note{"no_answer", "The model declined to answer."};
  if (reply.truncated) return Note{"truncated", "The reply was cut off before its end."};
  return std::nullopt;
}

Value parsed(const Parser& parser, const Reply& reply, const Parse& parse) {
  Report report;
  Value value;
  auto fault = whyUnusable(reply);
  if (!fault) {
    try {
      value = parse(parser, {reply.text.text()}, report);
    } catch (const std::runtime_error& error) {
      fault = Note{"no_answer", std::string("The parser could not read the reply: ") + error.what()};
    }
  }
  const bool unparsed = fault.has_value();
  if (unparsed) report.notes.push_back(*fault);
  for (Note& note : report.notes) note.textIndex.reset();

  const auto unanswered = std::ranges::find_if(report.notes, &Note::meansUnanswered);
  if (!fault && unanswered != report.notes.end()) fault = *unanswered;
  Value::Object outcome{fault ? Value::Member{"fault", fault->message} : Value::Member{"value", value}};
  if (unparsed) outcome.emplace_back("unparsed", true);
  if (!report.notes.empty()) outcome.emplace_back("notes", toValue(report.notes));
  if (!fault && !report.answers.empty()) outcome.emplace_back("span", toValue(report.answers.front().span));
  return outcome;
}

Verdict verdictFrom(const Value& verdict) { return {verdict["ok"].flag(), verdict["message"].text()}; }

}  // namespace

void ask(Evaluation& evaluation, Question question) {
  std::make_shared<Asking>(evaluation, std::move(question))->begin();
}

const Value* readReply(Evaluation& evaluation, Request& request, const Parse& parse) {
  const Reply& reply = *request.reply;
  Value::Array parts = request.unit->states;
  parts.insert(parts.end(),
               {reply.text, reply.truncated, reply.refused, reply.failed, request.purpose == Purpose::Validate});
  Value input = std::move(parts);

  constexpr size_t kMostRemembered = 4;
  auto& readings = request.unit->readings;
  const auto same = std::ranges::find(readings, input, &std::pair<Value, Value>::first);
  if (same != readings.end()) input = same->first;
  const Value* outcome = evaluation.call("read " + request.id, input, [&](const Task& task) {
    if (same != readings.end()) return same->second;
    Value read = parsed(*task.parser, reply, parse);
    if (readings.size() < kMostRemembered) readings.emplace_back(input, read);
    return read;
  });
  if (outcome) {
    request.notes = (*outcome)["notes"];
    request.span = (*outcome)["span"];
  }
  return outcome;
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
    then(reply.failed ? Verdict{false, "The check could not be made: " + reply.text.text()}
                      : verdictFrom(tryParseJson(reply.text.text()).value_or(Value())));
  };
  evaluation.addRequest(std::move(request));
}

}  // namespace thoughtgraph
