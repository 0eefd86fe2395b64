#include "run.h"

#include <utility>

#include "../../src/core/tokens.h"
#include "../../src/run/evaluation.h"
#include "../../src/run/journal_writer.h"
#include "../../src/run/reference_graph.h"
#include "../../src/run/views.h"
#include "../../src/tasks/estimate.h"
#include "host_task.h"
#include "spans.h"

namespace thoughtgraph::bridge {
namespace {

Value groupOf(const Request& request, Value::Array ids) {
  Value::Object group{
      {"prompt", request.prompt}, {"promptTokens", estimateTokens(request.prompt.text())}, {"ids", std::move(ids)}};
  if (!request.schema.isNull()) group.emplace_back("schema", request.schema);
  if (request.forJudge) group.emplace_back("role", "judge");
  if (request.purpose == Purpose::Check) group.emplace_back("check", request.unit->step->node->check);
  return group;
}

}  // namespace

Value BoundRun::create(const Arguments& arguments) {
  run_ = createRun(arguments[0], planAnyTask);
  return {};
}

Value BoundRun::open(const Arguments& arguments) {
  run_ = openRun(arguments(0, "saved").text(), planAnyTask);
  return {};
}

Value BoundRun::answer(const Arguments& arguments) {
  const Field id = arguments(0, "id");
  run_->answer(id.text(), replyFrom(arguments(1, "reply")));
  return {};
}

Value BoundRun::fail(const Arguments& arguments) {
  run_->fail(arguments(0, "id").text(), arguments(1, "message").text());
  return {};
}

Value BoundRun::replace(const Arguments& arguments) {
  run_->replace(arguments(0, "id").text(), replyFrom(arguments(1, "reply")));
  return {};
}

void BoundRun::receive(const Arguments& arguments) {
  for (size_t i = 1; i + 3 < arguments.all.items().size(); i += 4) {
    try {
      run_->receive(arguments[i].text(), arguments[i + 2], replyFrom(arguments(i + 1, "The model's reply")),
                    arguments[i + 3].flag());
    } catch (const Error& error) {
      // One reply that is refused must not lose the others.
      if (!refusal_) refusal_ = error;
    }
  }
}

Value BoundRun::exchange(const Arguments& arguments) {
  const bool afresh = arguments[0].flag();
  if (afresh && run_->status() == Status::Waiting) run_->requireTask();
  receive(arguments);
  try {
    run_->useReceived();
  } catch (const Error& error) {
    if (!refusal_) refusal_ = error;
  }
  if (afresh) announced_ = 0;
  const std::optional<Error> refusal = std::exchange(refusal_, {});
  return Value::array({announce(), refusal ? Value::array({refusal->code(), refusal->what()}) : Value()});
}

Value BoundRun::paidReplies(const Arguments& /*arguments*/) { return run_->ledger().paidReplies(); }

Value BoundRun::readJournal(const Arguments& arguments) {
  if (arguments[1].flag()) reader_.emplace();
  reader_->read(arguments[0].text());
  return {};
}

Value BoundRun::resumeJournal(const Arguments& arguments) {
  Run resumed = resumeRun(*reader_, run_ ? run_->problem() : arguments[0], planAnyTask, run_ ? &*run_ : nullptr);
  reader_.reset();
  if (run_) resumed.takeRepliesOf(*run_);
  run_ = std::move(resumed);
  return {};
}

Value BoundRun::startJournal(const Arguments& /*arguments*/) {
  run_->startJournal();
  return {};
}

Value BoundRun::endJournal(const Arguments& /*arguments*/) {
  reader_.reset();
  if (run_) run_->endJournal();
  return {};
}

Value BoundRun::journalLines(const Arguments& arguments) {
  if (arguments[0].flag()) run_->journal()->markStored();
  receive(arguments);
  return respondWithText(run_->journal()->unstoredLines());
}

Value BoundRun::announce() {
  const Evaluation& evaluation = run_->evaluation();
  Value::Array groups;
  const Request* first = nullptr;
  Value::Array ids;
  for (; announced_ < evaluation.requests.size() && !evaluation.halt; ++announced_) {
    const Request& request = evaluation.requests[announced_];
    if (request.reply) continue;
    if (first && (first->unit != request.unit || first->prompt.identity() != request.prompt.identity())) {
      groups.push_back(groupOf(*first, std::exchange(ids, {})));
    }
    if (ids.empty()) first = &request;
    ids.emplace_back(request.id);
  }
  if (first) groups.push_back(groupOf(*first, std::move(ids)));
  return groups;
}

Value BoundRun::pending(const Arguments& /*arguments*/) {
  return respondWithRows([&](const Visit& visit) {
    for (const Request* request : run_->pending()) visit(toValue(*request));
  });
}

Value BoundRun::result(const Arguments& /*arguments*/) { return respondWithRow(toValue(run_->result())); }

Value BoundRun::answerSoFar(const Arguments& /*arguments*/) { return respondWithRow(run_->answerSoFar()); }

Value BoundRun::thoughts(const Arguments& /*arguments*/) {
  return respondWithRows([&](const Visit& visit) { forEachThought(*run_, inUtf16, visit); });
}

Value BoundRun::requests(const Arguments& /*arguments*/) {
  return respondWithRows([&](const Visit& visit) { forEachRequest(*run_, inUtf16, visit); });
}

Value BoundRun::steps(const Arguments& /*arguments*/) {
  return respondWithRows([&](const Visit& visit) { forEachStep(*run_, visit); });
}

Value BoundRun::problem(const Arguments& /*arguments*/) { return respondWithRow(run_->problem()); }

Value BoundRun::graph(const Arguments& /*arguments*/) { return respondWithRow(run_->graph()); }

Value BoundRun::estimate(const Arguments& /*arguments*/) { return toValue(estimateRest(*run_, planAnyTask)); }

Value BoundRun::save(const Arguments& /*arguments*/) { return respondWithText(run_->save(sendPiece)); }

Value BoundRun::exportReferenceGraph(const Arguments& /*arguments*/) {
  return respondWithText(thoughtgraph::exportReferenceGraph(*run_));
}

}  // namespace thoughtgraph::bridge
