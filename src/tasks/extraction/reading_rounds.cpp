#include "reading_rounds.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/parts.h"
#include "../shared/rounds.h"
#include "asking.h"

namespace thoughtgraph::extraction {
namespace {

/// A model that cannot quote a value by then will not, and each attempt sends the whole part again.
constexpr double kMostAttempts = 3;

Value askFor(Span span) { return Value::object({{"span", pairOf(span)}}); }

Value::Array asksOf(const State& part, const Plan& plan) {
  return part.has("rest") ? part["rest"].items() : Value::Array{askFor(plan.partOf(part).span)};
}

/// The ask of a state that makes a prompt.
struct Ask {
  Ask(const State& state, const Plan& plan)
      : saved(state.has("ask") ? state["ask"] : askFor(plan.partOf(state).span)),
        shown(plan.shown(state,
                         spanIn({saved["span"], "ask.span"}, plan.documents.text(plan.documentOf(state)).size()))) {
    if (!saved.has("fields")) fields = plan.form.allFields();
    for (const Value& field : saved["fields"].items())
      fields.push_back(Field(field, "ask.fields").integer(0, plan.form.fields.size() - 1));
  }

  Value saved;
  Shown shown;
  std::vector<size_t> fields;
};

StepRequest request(const State& state, const Plan& plan) {
  const Ask ask(state, plan);
  const std::string remark = renderPrompt(
      "extraction/faults", {{"attempt", toJson(ask.saved["attempt"])}, {"faults", ask.saved["faults"].text()}});
  return readingRequest(plan.form, ask.fields, ask.shown, ask.saved.has("faults") ? remark : "");
}

Value read(const State& state, const Plan& plan, const StepReply& reply, Report& report) {
  const Ask ask(state, plan);
  const auto things = readThings(reply, plan.form, ask.fields, ask.shown, report);
  if (!things) return Value::array();
  const std::string faults = faultsInWords(*things, plan.form);
  if (!faults.empty())
    report.notes.push_back({"values_rejected", "Code could not confirm all of it:\n" + unescapeTags(faults)});
  return Value::array({Value::object({{"ask", ask.saved}, {"found", toValue(*things, plan.form)}})});
}

/// The reply may have been too long, or some passage may have made the model refuse.
void addHalves(Span span, std::string_view text, Value::Array& asks) {
  constexpr size_t kLeastTokens = 120;
  const size_t tokens = estimateTokens(span.of(text));
  if (tokens < kLeastTokens) return asks.push_back(askFor(span));
  for (const Span& half : partsOf(span.of(text), tokens * 5 / 8, tokens / 10))
    asks.push_back(askFor({span.start + half.start, span.start + half.end}));
}

/// Null unless another attempt is worth making. With `each`, all fields are needed to tell which thing a row is.
Value askAfter(const Value& ask, const Things& things, const Form& form) {
  const std::string faults = faultsInWords(things, form);
  const double attempt = std::max(1.0, ask["attempt"].number());
  if (faults.empty() || faults == ask["faults"].text() || attempt >= kMostAttempts) return {};
  Value next = ask.with({{"faults", faults}, {"attempt", attempt + 1}});
  if (!form.each.empty()) return next;
  Value::Array fields;
  for (const size_t field : form.allFields()) {
    if (std::ranges::count(things.front().faults, field, &Fault::field) > 0) fields.emplace_back(field);
  }
  return next.with({{"fields", std::move(fields)}});
}

/// Takes the part before the round, and then its replies.
State add(const States& states, const Plan& plan) {
  const State& before = states.front();
  const std::string_view text = plan.documents.text(plan.documentOf(before));
  Value::Array readings = before["readings"].items();
  Value::Array rest;
  for (const Value& ask : asksOf(before, plan)) {
    const auto reply = std::ranges::find(states, ask, [](const State& state) { return state["ask"]; });
    if (reply != states.end()) {
      readings.push_back(Value::object({{"span", ask["span"]}, {"found", (*reply)["found"]}}));
      const Value next = askAfter(ask, thingsIn({*reply, "state"}, plan.form, text.size()), plan.form);
      if (!next.isNull()) rest.push_back(next);
    } else if (!ask.has("faults")) {
      addHalves(spanIn({ask["span"], "ask.span"}, text.size()), text, rest);
    } else if (ask["attempt"].number() < kMostAttempts) {
      rest.push_back(ask.with({{"attempt", ask["attempt"].number() + 1}}));
    }
  }
  return afterRound(before.with({{"readings", std::move(readings)}, {"rest", std::move(rest)}}), states.size() > 1);
}

}  // namespace

void addReadingRounds(Task& task, const std::shared_ptr<const Plan>& plan, size_t tries) {
  task.steps["read"] = {[plan](const StepInput& input) { return request(input.states.front(), *plan); },
                        [plan](const StepInput& input, const StepReply& reply, Report& report) {
                          return read(input.states.front(), *plan, reply, report);
                        }};
  task.selectors["rest"] = [](const States& states) {
    const State& part = states.front();
    Selection prompts;
    for (const Value& ask : part["rest"].items())
      prompts.states.push_back(Value::object({{"document", part["document"]}, {"part", part["part"]}, {"ask", ask}}));
    return prompts;
  };
  task.selectors["add"] = [plan](const States& states) { return Selection{{add(states, *plan)}}; };
  task.checks["settled"] = [tries](const States& states) {
    const size_t left = isOutOfRounds(states.front(), tries) ? 0 : states.front()["rest"].items().size();
    return verdictOn(left == 0 ? "" : counted(left, "passage") + " must be read again.");
  };
}

std::vector<Span> unreadIn(const State& part, const Plan& plan) {
  std::vector<Span> unread;
  for (const Value& ask : asksOf(part, plan)) {
    if (!ask.has("faults"))
      unread.push_back(spanIn({ask["span"], "ask.span"}, plan.documents.text(plan.documentOf(part)).size()));
  }
  return unread;
}

}  // namespace thoughtgraph::extraction
