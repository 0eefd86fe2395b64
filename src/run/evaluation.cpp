#include "evaluation.h"

#include <new>
#include <utility>

#include "../core/limits.h"
#include "failures.h"
#include "operations.h"

namespace thoughtgraph {

States statesOf(const Entries& entries) {
  States states;
  states.reserve(entries.size());
  for (const Entry& entry : entries) states.push_back(entry.thought->state);
  return states;
}

void Evaluation::begin(const Graph& graph) {
  const Value* start = call("start", {}, [](const Task& task) {
    return Value::object({{"state", task.start}, {"blankAnswer", task.blankAnswer}});
  });
  if (!start) return;
  blankAnswer = (*start)["blankAnswer"];
  thoughts.push_back({"input", nullptr, nullptr, (*start)["state"]});
  flows.later([this, &graph] {
    Flow* output = runGraph(*this, graph, {}, flows.leaf({&thoughts.front()}));
    flows.whenComplete(output, [this](const Entries& entries) { conclude(entries); });
  });
  work();
}

void Evaluation::conclude(const Entries& entries) {
  const States states = statesOf(entries);
  const Value* concluded = call("result", withMarks(states, entries), [&](const Task& task) {
    const Conclusion made = task.conclude(states);
    const Value result = Value::object({{"answer", made.answer},
                                        {"evidence", made.evidence},
                                        {"notes", toValue(made.notes)},
                                        {"complete", made.complete}});
    const auto answerOf = [&](const States& some) { return task.conclude(some).answer; };
    const auto sound = task.verifiesAnswer ? std::nullopt : withoutFailures(entries, answerOf);
    const bool usesFailed = sound && (sound->isNull() || *sound != made.answer);
    return result.with(usesFailed ? Value::Object{{"usesFailed", true}} : Value::Object());
  });
  if (!concluded) return;
  conclusion = *concluded;
  // A task that has compared its answer with the input has said in its own words what is wrong.
  if (verifiesAnswer() && !(*concluded)["complete"].flag()) return;
  if (!verifiesAnswer() && !entries.empty() && entries.front().unrated)
    reportUnrated(*this, "result", {entries.front().thought->id});
  Entries counting;
  for (const Entry& entry : entries) {
    const bool isUnsettled = entry.isUndecided() && !hasJudgedSibling(entry, {entries.data(), 1});
    if (counting.empty() || isUnsettled || (*concluded)["usesFailed"].flag()) counting.push_back(entry);
  }
  if (const auto failures = inheritedByCode(counting)) reportFailures(*this, "result", *failures);
}

void Evaluation::work() {
  try {
    flows.drain();
    return;
  } catch (const Error& error) {
    halt = error;
  } catch (const std::bad_alloc&) {
    halt = Error("limit_exceeded", "The run has used up the memory");
  }
  waiting.clear();
  remark("", {halt->code(), halt->what()}, true);
}

void Evaluation::deliver(Request& request, const Reply& reply) {
  waiting.erase(request.id);
  request.reply = reply;
  flows.later([&request] { std::exchange(request.onReply, {})(request); });
  work();
}

Unit& Evaluation::addUnit(const Step& step, Place place, const Entries& entries) {
  const std::string label = place.label();
  Unit unit{label.empty() ? step.id : step.id + "[" + label + "]", &step, statesOf(entries)};
  unit.place = std::move(place);
  Value::Array parents;
  for (const Entry& entry : entries) {
    parents.emplace_back(entry.thought->id);
    unit.depth = std::max(unit.depth, entry.thought->depth() + 1);
  }
  unit.parents = std::move(parents);
  return units.emplace_back(std::move(unit));
}

Thought& Evaluation::addThought(std::string id, const Unit& unit, State state, const Request* request) {
  constexpr size_t kMostThoughts = 1'000'000;
  if (thoughts.size() >= kMostThoughts) limitExceeded("The run has more thoughts than the limit of 1,000,000");
  return thoughts.emplace_back(Thought{std::move(id), &unit, request, std::move(state)});
}

void Evaluation::addRequest(Request added) {
  if (requests.size() >= limits::kRequests) limitExceeded("The run needs more requests than the limit of 200,000");
  Request& request = requests.emplace_back(std::move(added));
  flows.allowForRequest();
  Ledger::Exchange* known = ledger_.find(request.id, request.prompt);
  if (!known) {
    waiting.emplace(request.id, &request);
    return;
  }
  known->used = true;
  request.reply = known->reply;
  flows.later([&request] { std::exchange(request.onReply, {})(request); });
}

void Evaluation::remark(const std::string& step, Note note, bool isLoss) {
  note.step = step;
  remarks.push_back({std::move(note), isLoss});
}

const Value* Evaluation::call(const std::string& id, const Value& input,
                              const std::function<Value(const Task&)>& code) {
  const auto known = ledger_.calls.find(id);
  if (known != ledger_.calls.end() && known->second.input.value_or(input) == input) {
    known->second.input = input;
    known->second.used = true;
    return &known->second.output;
  }
  if (!task_) {
    remark(id, {"unknown_task", "The run cannot go on without the code of its task."}, true);
    return nullptr;
  }
  try {
    Value output = code(*task_);
    if (ledger_.onCall) ledger_.onCall(id, output);
    return &(ledger_.calls[id] = {std::move(output), input, true}).output;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    remark(id, {"task_error", "The task's code failed at \"" + id + "\": " + error.what()}, true);
    return nullptr;
  }
}

}  // namespace thoughtgraph
