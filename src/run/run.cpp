#include "run.h"

#include <algorithm>
#include <array>

#include "../core/json.h"
#include "../core/limits.h"
#include "evaluation.h"
#include "saved_run.h"

namespace thoughtgraph {
namespace {

GraphSettings settingsOf(const Value& problem) {
  const Field options = Field(problem, "problem")["options"].orElse(Value::object());
  const GraphSettings usual;
  return {options["samples"].orElse(usual.mostSamples).integer(1, kAnyCount),
          options["retries"].orElse(usual.retries).integer(0, 100)};
}

Evaluation::Settings evaluationSettings(const RunSetup& setup) {
  const double context = setup.problem["options"]["contextTokens"].number();
  return {context >= 1 && context < kAnyCount ? std::optional(static_cast<size_t>(context)) : std::nullopt,
          setup.format == 1};
}

Value problemToPlan(const RunSetup& setup) {
  if (setup.format == 1) return setup.problem.with({{"graph", setup.graph}});
  return setup.plan.isNull() ? setup.problem : setup.problem.with({{"plan", setup.plan}});
}

/// The reply as the run keeps it.
Reply admitted(Reply reply, const Request& request) {
  if (reply.text.text().size() > limits::kReplyBytes) {
    reply.text = "it was longer than the limit of 8 MB.";
    reply.failed = true;
  }
  if (request.purpose == Purpose::Check && !reply.failed &&
      !tryParseJson(reply.text.text()).value_or(Value())["ok"].isBool()) {
    invalidArgument("\"" + request.id +
                    "\" is a check; its reply must be JSON such as {\"ok\": false, \"message\": \"why\"}");
  }
  return reply;
}

Request* findRequest(Evaluation& evaluation, const std::string& id) {
  const auto found = std::ranges::find(evaluation.requests, id, &Request::id);
  return found == evaluation.requests.end() ? nullptr : &*found;
}

[[noreturn]] void unknownRequest(const std::string& id) {
  throw Error("unknown_request", "The run has no request \"" + excerpt(id, 120) + "\"");
}

}  // namespace

Run::Run(RunSetup setup, std::shared_ptr<const Task> task, Ledger ledger)
    : setup_(std::make_unique<RunSetup>(std::move(setup))),
      task_(std::move(task)),
      graph_(std::make_unique<Graph>(parseGraph(graph(), settingsOf(problem()), task_.get()))),
      ledger_(std::make_unique<Ledger>(std::move(ledger))) {}

Run::Run(Value problem, const std::shared_ptr<const Task>& task)
    : Run(RunSetup{std::move(problem), task->graph, task->plan}, task, {}) {
  evaluate();
  if (evaluation_->halt) throw Error(*evaluation_->halt);
  for (const auto& [note, isLoss] : evaluation_->remarks) {
    if (note.code == "task_error") throw Error(note.code, note.message);
  }
}

Run::Run(Run&&) noexcept = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

Run Run::open(std::string_view text, const TaskSource& source) {
  SavedRun saved = readSavedRun(text);
  std::optional<Run> run;
  try {
    run = Run(saved.setup, source(problemToPlan(saved.setup)), std::move(saved.ledger));
  } catch (const Error& error) {
    if (error.code() != "invalid_argument" && error.code() != "invalid_graph") throw;
    throw Error(kDamagedRun, std::string("The saved run is damaged, or was made for other code: ") + error.what());
  }
  std::vector<std::pair<const std::string*, const Ledger::Exchange*>> inUse;
  for (const auto* each : inOrder(run->ledger_->exchanges)) {
    for (const Ledger::Exchange& exchange : each->second) {
      if (exchange.used) inUse.emplace_back(&each->first, &exchange);
    }
  }
  run->evaluate();
  for (const auto& [id, exchange] : inUse) {
    if (exchange->used || run->evaluation_->halt) continue;
    throw Error(kDamagedRun,
                "The saved run is damaged: the reply to \"" + excerpt(*id, 120) + "\" fits no request of its graph");
  }
  return std::move(*run);
}

void Run::evaluate() {
  for (auto& [id, call] : ledger_->calls) call.used = false;
  for (auto& [id, exchanges] : ledger_->exchanges) {
    for (Ledger::Exchange& exchange : exchanges) exchange.used = false;
  }
  evaluation_.reset();
  evaluation_ = std::make_unique<Evaluation>(task_.get(), *ledger_, evaluationSettings(*setup_));
  evaluation_->begin(*graph_);
  std::erase_if(ledger_->calls, [](const auto& call) { return !call.second.used; });
}

void Run::requireTask() const {
  if (task_) return;
  throw Error("unknown_task", "The run can be viewed, but to go on it needs its task \"" +
                                  excerpt(problem()["task"].text()) + "\". Define the task, and open the run again");
}

std::vector<const Request*> Run::pending() const {
  std::vector<const Request*> requests;
  for (const auto& [id, request] : evaluation_->waiting) requests.push_back(request);
  return requests;
}

void Run::answer(const std::string& id, const Reply& given) {
  const auto waiting = evaluation_->waiting.find(id);
  if (waiting == evaluation_->waiting.end()) {
    const Request* request = findRequest(*evaluation_, id);
    if (!request) unknownRequest(id);
    if (!request->reply) {
      // A limit has stopped the run, but the reply has been paid for.
      offer(id, request->prompt, given);
      throw Error(*evaluation_->halt);
    }
    throw Error("already_answered", "The request \"" + id + "\" has a reply already. To change it, replace it");
  }
  requireTask();
  Request& request = *waiting->second;
  const Reply reply = admitted(given, request);
  ledger_->exchanges[id].push_back({request.prompt, reply, request.purpose == Purpose::Check, false, true});
  evaluation_->deliver(request, reply);
  if (evaluation_->halt) throw Error(*evaluation_->halt);
}

void Run::fail(const std::string& id, const std::string& message) {
  Reply reply = replyFrom({message, "message"});
  reply.failed = true;
  answer(id, reply);
}

void Run::offer(const std::string& id, const Value& prompt, const Reply& reply) {
  const auto waiting = evaluation_->waiting.find(id);
  if (waiting != evaluation_->waiting.end() && waiting->second->prompt == prompt) return answer(id, reply);
  const bool isSecond = ledger_->find(id, prompt) != nullptr;
  if (!id.ends_with('?')) ledger_->exchanges[id].push_back({prompt, admitted(reply, {}), false, isSecond});
}

void Run::replace(const std::string& id, const Reply& given) {
  const Request* request = findRequest(*evaluation_, id);
  if (!request) unknownRequest(id);
  if (!request->reply) return answer(id, given);
  requireTask();
  const Reply reply = admitted(given, *request);
  ledger_->find(id, request->prompt)->replaced = true;
  ledger_->exchanges[id].push_back({request->prompt, reply, request->purpose == Purpose::Check});
  evaluate();
  if (evaluation_->halt) throw Error(*evaluation_->halt);
}

Status Run::status() const {
  if (!evaluation_->waiting.empty()) return Status::Waiting;
  const bool complete = evaluation_->conclusion && (*evaluation_->conclusion)["complete"].flag();
  return complete && std::ranges::none_of(evaluation_->remarks, &Evaluation::Remark::isLoss) ? Status::Done
                                                                                             : Status::Incomplete;
}

Result Run::result() const {
  Result result{status(), evaluation_->blankAnswer, {}, {}, ledger_->usage()};
  if (const auto& conclusion = evaluation_->conclusion) {
    result.answer = (*conclusion)["answer"];
    result.evidence = (*conclusion)["evidence"];
    result.notes = notesFrom((*conclusion)["notes"]);
  }
  const auto& remarks = evaluation_->remarks;
  const auto byStep = [&](size_t a, size_t b) { return naturallyBefore(remarks[a].note.step, remarks[b].note.step); };
  for (const size_t index : stableOrder(remarks.size(), byStep)) result.notes.push_back(remarks[index].note);
  return result;
}

std::string Run::save() const { return writeSavedRun(*setup_, *ledger_); }

const Value& Run::problem() const { return setup_->problem; }

const Value& Run::graph() const { return setup_->graph; }

Value toValue(const Result& result) {
  constexpr auto kStatuses = std::to_array({"done", "incomplete", "waiting"});
  Value::Object members{{"status", kStatuses.at(static_cast<size_t>(result.status))}, {"answer", result.answer}};
  if (!result.evidence.isNull()) members.emplace_back("evidence", result.evidence);
  members.emplace_back("notes", toValue(result.notes));
  members.emplace_back("usage", toValue(result.usage));
  return members;
}

}  // namespace thoughtgraph
