#include "../../src/core/error.h"
#include "../../src/core/json.h"
#include "../../src/core/tokens.h"
#include "../../src/run/evaluation.h"
#include "../../src/run/reference_graph.h"
#include "../../src/run/text_table.h"
#include "../../src/run/views.h"
#include "../../src/tasks/estimate.h"
#include "../../src/tasks/json_task/json_task.h"
#include "../../src/tasks/registry.h"
#include "../../src/tasks/simulated_model.h"
#include "bridge.h"
#include "commands.h"
#include "host_task.h"
#include "runs.h"
#include "spans.h"

namespace thoughtgraph::bridge {
namespace {

/// Many thoughts share long texts, which cross once and are shared in JavaScript too.
Value packedRows(const std::function<void(const Visit&)>& forEachRow) {
  TextTable table;
  std::string json = R"({"rows":[)";
  forEachRow([&](const Value& row) {
    if (json.back() != '[') json += ',';
    appendJson(json, table.pack(row));
  });
  appendJson(json += R"(],"texts":)", table.texts());
  return respondWithText(std::move(json += '}'));
}

Value packed(const Value& value) {
  return packedRows([&](const Visit& visit) { visit(value); });
}

/// The requests that have come up since the last time, as [prompt, its tokens, check's name or null, ...ids].
Value announce(const HeldRun& run) {
  const Evaluation& evaluation = run->evaluation();
  std::vector<Value::Array> groups;
  for (size_t& next = run.announced(); next < evaluation.requests.size() && !evaluation.halt; ++next) {
    const Request& request = evaluation.requests[next];
    if (request.reply) continue;
    if (groups.empty() || groups.back()[0].identity() != request.prompt.identity()) {
      const Value check = request.purpose == Purpose::Check ? request.unit->step->node->check : Value();
      groups.push_back({request.prompt, estimateTokens(request.prompt.text()), check});
    }
    groups.back().emplace_back(request.id);
  }
  return Value::arrayOf(groups);
}

}  // namespace

Value createRunCommand(const Value& arguments) { return keepRun(createRun(arguments["problem"], planAnyTask)); }

Value openRunCommand(const Value& arguments) {
  return keepRun(openRun(Field(arguments["saved"], "saved").text(), planAnyTask));
}

Value disposeCommand(const Value& arguments) {
  dropRun(arguments["run"]);
  return {};
}

Value changeRunCommand(const Value& arguments) {
  const HeldRun run(arguments["run"]);
  const std::string id = Field(arguments["id"], "id").text();
  const std::string& change = arguments["change"].text();
  if (change == "fail") run->fail(id, Field(arguments["reply"], "message").text());
  if (change == "answer") run->answer(id, replyFrom({arguments["reply"], "reply"}));
  if (change == "replace") run->replace(id, replyFrom({arguments["reply"], "reply"}));
  return {};
}

Value viewRunCommand(const Value& arguments) {
  const HeldRun run(arguments["run"]);
  const std::string& view = arguments["view"].text();
  if (view == "result") return packed(toValue(run->result()));
  if (view == "thoughts") return packedRows([&](const Visit& visit) { forEachThought(*run, inUtf16, visit); });
  if (view == "requests") return packedRows([&](const Visit& visit) { forEachRequest(*run, inUtf16, visit); });
  if (view == "problem") return packed(run->problem());
  if (view == "graph") return packed(run->graph());
  return packedRows([&](const Visit& visit) {
    for (const Request* request : run->pending()) visit(toValue(*request));
  });
}

Value saveRunCommand(const Value& arguments) {
  const HeldRun run(arguments["run"]);
  return respondWithText(arguments["reference"].flag() ? exportReferenceGraph(*run) : run->save());
}

/// [run, afresh, id, reply, prompt or null, id, …]. One reply that is refused must not lose the others.
Value exchangeCommand(const Value& arguments) {
  const Value::Array& items = arguments.items();
  const HeldRun run(items.at(0));
  if (items.at(1).flag() && run->status() == Status::Waiting) run->requireTask();
  Value failure;
  for (size_t i = 2; i + 2 < items.size(); i += 3) {
    try {
      const Reply reply = replyFrom({items[i + 1], "The model's reply"});
      items[i + 2].isNull() ? run->answer(items[i].text(), reply) : run->offer(items[i].text(), items[i + 2], reply);
    } catch (const Error& error) {
      if (failure.isNull()) failure = Value::array({error.code(), error.what()});
    }
  }
  if (items.at(1).flag()) run.announced() = 0;
  return Value::array({announce(run), failure});
}

Value estimateCommand(const Value& arguments) {
  if (!arguments.has("run")) return toValue(estimate(arguments["problem"], planAnyTask));
  return toValue(estimateRest(*HeldRun(arguments["run"]), planAnyTask));
}

Value openReferenceGraphCommand(const Value& arguments) {
  return packed(openReferenceGraph(Field(arguments["text"], "text").text()));
}

Value simulateCommand(const Value& arguments) {
  const Field fields(arguments, "");
  const SimulatedModel model{static_cast<uint64_t>(static_cast<int64_t>(fields["seed"].number())),
                             fields["errorRate"].number()};
  std::string text = model.reply(fields["id"].text(), fields["prompt"].text());
  size_t tokens = estimateTokens(text);
  const double most = fields["maxTokens"].orElse(tokens).number();
  const bool truncated = static_cast<double>(tokens) > most;
  // No byte is more than one token.
  if (truncated) tokens = estimateTokens(text = validUtf8(text.substr(0, static_cast<size_t>(std::max(0.0, most)))));
  return toValue(Reply{std::move(text), truncated, false, false, estimateTokens(arguments["prompt"].text()), tokens});
}

Value tokensCommand(const Value& arguments) { return estimateTokens(arguments["text"].text()); }

Value checkTaskCommand(const Value& arguments) {
  const Field name(arguments["name"], "definition.name");
  if (name.text().empty() || findBuiltInTask(name.text())) name.expected("a name that no built-in task has");
  return arguments.has("json") ? Value::arrayOf(checkJsonTask({arguments["json"], "definition"})) : Value();
}

}  // namespace thoughtgraph::bridge
