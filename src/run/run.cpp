#include "run.h"

#include <algorithm>
#include <array>
#include <utility>

#include "../core/json.h"
#include "../core/limits.h"
#include "evaluation.h"
#include "journal_writer.h"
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

bool isCheck(const std::string& id) { return id.ends_with('?'); }

/// The reply as the run keeps it.
Reply admitted(Reply reply, const std::string& id) {
  if (reply.text.text().size() > limits::kReplyBytes) {
    reply.text = "it was longer than the limit of 8 MB.";
    reply.failed = true;
  }
  if (isCheck(id) && !reply.failed && !tryParseJson(reply.text.text()).value_or(Value())["ok"].isBool()) {
    invalidArgument("\"" + id + "\" is a check; its reply must be JSON such as {\"ok\": false, \"message\": \"why\"}");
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

[[noreturn]] void alreadyAnswered(const std::string& id) {
  throw Error("already_answered", "The request \"" + id + "\" has a reply already. To change it, replace it");
}

/// Takes the same reply to the same prompt out of the list, and says whether there was one.
bool takeOut(std::vector<Ledger::Exchange>& list, const Ledger::Exchange& exchange) {
  const auto same = std::ranges::find_if(list, [&](const Ledger::Exchange& each) {
    return each.prompt == exchange.prompt && toValue(each.reply) == toValue(exchange.reply);
  });
  if (same == list.end()) return false;
  list.erase(same);
  return true;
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

Run Run::of(SavedRun saved, const TaskSource& source) {
  try {
    return {saved.setup, source(problemToPlan(saved.setup)), std::move(saved.ledger)};
  } catch (const Error& error) {
    if (error.code() != "invalid_argument" && error.code() != "invalid_graph") throw;
    throw Error(kDamagedRun, std::string("The saved run is damaged, or was made for other code: ") + error.what());
  }
}

Run Run::open(std::string_view text, const TaskSource& source) {
  JournalReader journal;
  if (isJournal(text)) journal.readFile(text);
  Run run = of(isJournal(text) ? std::move(journal.run()) : readSavedRun(text), source);
  std::vector<std::pair<const std::string*, const Ledger::Exchange*>> inUse;
  for (const auto* each : inOrder(run.ledger_->exchanges)) {
    for (const Ledger::Exchange& exchange : each->second) {
      if (exchange.used) inUse.emplace_back(&each->first, &exchange);
    }
  }
  run.evaluate();
  // A pass that a limit has stopped cannot tell which steps are needed.
  if (run.evaluation_->halt) return run;
  run.dropUnusedSteps();
  for (const auto& [id, exchange] : inUse) {
    if (exchange->used) continue;
    throw Error(kDamagedRun,
                "The saved run is damaged: the reply to \"" + excerpt(*id, 120) + "\" fits no request of its graph");
  }
  return run;
}

Run Run::resume(JournalReader& journal, const TaskSource& source, const Run* other) {
  Run run = of(std::move(journal.run()), source);
  run.keepJournal(std::make_unique<JournalWriter>(journal));
  // Its prompts may be worded as in an earlier version, and must not be made afresh.
  if (other) run.ledger_->addCallsOf(*other->ledger_);
  run.evaluate();
  if (!run.evaluation_->halt) run.journal_->forgetSteps(run.dropUnusedSteps());
  return run;
}

void Run::startJournal() {
  useReceived();
  keepJournal(std::make_unique<JournalWriter>(*setup_, *ledger_));
}

void Run::endJournal() {
  ledger_->onCall = nullptr;
  journal_.reset();
}

void Run::keepJournal(std::unique_ptr<JournalWriter> journal) {
  journal_ = std::move(journal);
  ledger_->onCall = [writer = journal_.get()](const std::string& id, const Value& output) {
    writer->addStep(id, output);
  };
}

void Run::evaluate() {
  for (auto& [id, call] : ledger_->calls) call.used = false;
  for (auto& [id, exchanges] : ledger_->exchanges) {
    for (Ledger::Exchange& exchange : exchanges) exchange.used = false;
  }
  evaluation_.reset();
  evaluation_ = std::make_unique<Evaluation>(task_.get(), *ledger_, evaluationSettings(*setup_));
  evaluation_->begin(*graph_);
}

std::vector<std::string> Run::dropUnusedSteps() {
  std::vector<std::string> dropped;
  for (const auto& [id, call] : ledger_->calls) {
    if (!call.used) dropped.push_back(id);
  }
  for (const std::string& id : dropped) ledger_->calls.erase(id);
  return dropped;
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
  const auto isItsAnswer = [&](const Received& each) {
    const auto waiting = evaluation_->waiting.find(id);
    return each.id == id && !each.noAnswer && waiting != evaluation_->waiting.end() &&
           waiting->second->prompt == each.prompt;
  };
  if (std::ranges::any_of(received_, isItsAnswer)) alreadyAnswered(id);
  receive(id, {}, given);
  // Those before it wait until they are stored.
  const Received own = received_.back();
  received_.pop_back();
  use(own);
  if (evaluation_->halt) throw Error(*evaluation_->halt);
}

void Run::fail(const std::string& id, const std::string& message) {
  Reply reply = replyFrom({message, "message"});
  reply.failed = true;
  answer(id, reply);
}

void Run::receive(const std::string& id, Value prompt, const Reply& given, bool noAnswer) {
  if (prompt.isNull()) {
    const auto waiting = evaluation_->waiting.find(id);
    // Where a limit has stopped the run nothing waits, but the reply has been paid for.
    const Request* request = waiting == evaluation_->waiting.end() ? findRequest(*evaluation_, id) : waiting->second;
    if (!request) unknownRequest(id);
    if (request->reply) alreadyAnswered(id);
    prompt = request->prompt;
  }
  requireTask();
  const Received& added = received_.emplace_back(Received{id, std::move(prompt), admitted(given, id), noAnswer});
  if (journal_) journal_->addReply(id, {added.prompt, added.reply, isCheck(id), noAnswer});
}

void Run::useReceived() {
  if (received_.empty()) return;
  while (!received_.empty()) {
    const Received next = received_.front();
    received_.pop_front();
    use(next);
  }
  if (evaluation_->halt) throw Error(*evaluation_->halt);
}

void Run::use(const Received& received) {
  const auto& [id, prompt, reply, noAnswer] = received;
  const auto waiting = evaluation_->waiting.find(id);
  if (noAnswer || waiting == evaluation_->waiting.end() || waiting->second->prompt != prompt) {
    const bool replaced = noAnswer || ledger_->find(id, prompt);
    ledger_->exchanges[id].push_back({prompt, reply, isCheck(id), replaced});
    return;
  }
  ledger_->exchanges[id].push_back({waiting->second->prompt, reply, isCheck(id), false, true});
  evaluation_->deliver(*waiting->second, reply);
}

void Run::replace(const std::string& id, const Reply& given) {
  const Request* request = findRequest(*evaluation_, id);
  if (!request) unknownRequest(id);
  if (!request->reply) return answer(id, given);
  requireTask();
  replaceExchange(id, request->prompt, admitted(given, id));
  if (evaluation_->halt) throw Error(*evaluation_->halt);
}

void Run::replaceExchange(const std::string& id, const Value& prompt, const Reply& reply) {
  const Ledger::Exchange exchange{prompt, reply, isCheck(id)};
  ledger_->find(id, prompt)->replaced = true;
  ledger_->exchanges[id].push_back(exchange);
  // The steps that followed from the old reply must leave a journal in the very line that brings the new one.
  const auto redone = std::make_shared<std::vector<std::string>>();
  const auto noteRedone = [redone](const std::string& step, const Value& /*output*/) { redone->push_back(step); };
  auto onCall = std::exchange(ledger_->onCall, noteRedone);
  evaluate();
  ledger_->onCall = std::move(onCall);
  std::vector<std::string> outdated = dropUnusedSteps();
  if (!journal_) return;
  outdated.insert(outdated.end(), redone->begin(), redone->end());
  journal_->addReplacement(id, exchange, outdated);
  for (const std::string& step : *redone) journal_->addStep(step, ledger_->calls[step].output);
}

void Run::takeRepliesOf(const Run& other) {
  bool hasItsSteps = false;
  for (const auto* each : inOrder(other.ledger_->exchanges)) {
    const std::string& id = each->first;
    std::vector<Ledger::Exchange> unmatched = ledger_->exchanges[id];
    for (const Ledger::Exchange& exchange : each->second) {
      if (takeOut(unmatched, exchange)) continue;
      // Its prompts may be worded as in an earlier version. A step is used only for the input that it had.
      if (!std::exchange(hasItsSteps, true)) ledger_->addCallsOf(*other.ledger_);
      if (!exchange.replaced && ledger_->find(id, exchange.prompt)) {
        replaceExchange(id, exchange.prompt, exchange.reply);
      } else {
        receive(id, exchange.prompt, exchange.reply, exchange.replaced);
        useReceived();
      }
    }
  }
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

Value Run::answerSoFar() const {
  if (!task_ || !task_->answerSoFar || status() != Status::Waiting) return {};
  States states;
  for (const Thought& thought : evaluation_->thoughts) {
    if (thought.fate != Fate::Rejected) states.push_back(thought.state);
  }
  const Conclusion soFar = task_->answerSoFar(states);
  return Value::object({{"answer", soFar.answer}, {"evidence", soFar.evidence}});
}

std::string Run::save(const TakePiece& takePiece) const { return writeSavedRun(*setup_, *ledger_, takePiece); }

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
