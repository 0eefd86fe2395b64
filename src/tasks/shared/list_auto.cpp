#include "list_auto.h"

#include <memory>

#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../reading/strict/strict.h"
#include "prompting.h"
#include "step_reading.h"

namespace thoughtgraph {
namespace {

class Lists {
 public:
  Lists(ListMethod given, Reading reading)
      : method(std::move(given)), reading_(reading), schema_(listSchema(method.key, "number")) {
    for (const Field& part : method.parts.items()) {
      const std::vector<Field> pairs = part.items();
      if (pairs.size() != method.lists.size()) part.expected("a stretch of each list");
      for (size_t i = 0; i < pairs.size(); ++i) stretches_.push_back(spanIn(pairs[i], method.lists[i].size()));
    }
  }

  size_t partCount() const { return stretches_.size() / method.lists.size(); }

  ListFaults faultsOf(const State& state) const { return method.faultsOf(of(state), listIn(state, "current")); }

  StepRequest request(const char* wording, const State& state) const {
    std::vector<std::string> lines;
    // Without their sizes, which a small model takes for more numbers.
    for (const Numbers& list : of(state)) lines.push_back(method.labels[lines.size()] + (": " + formatNumbers(list)));
    return {renderPrompt(wording, {{"lists", join(lines, "\n")},
                                   {"attempt", formatNumbers(listIn(state, "current"))},
                                   {"feedback", feedbackLine({state, "state"})}}),
            schema_};
  }

  Value read(const State& state, const StepReply& reply, Report& report) const {
    const auto list = readAfterEcho(reply, report, [&](std::string_view text) {
      return readListed(text, schema_, reading_, [&](std::string_view other) { return readBare(other, state); });
    });
    return list ? Value::array({Value::object({{"current", *list}})}) : Value::array();
  }

  const ListMethod method;

 private:
  /// The state's share of each list.
  std::vector<Numbers> of(const State& state) const {
    if (!state.has("part")) return method.lists;
    const Span* stretch = &stretches_[indexIn(state, "part", partCount()) * method.lists.size()];
    std::vector<Numbers> shares;
    for (const Numbers& list : method.lists) {
      shares.emplace_back(list.data() + stretch->start, list.data() + stretch->end);
      ++stretch;
    }
    return shares;
  }

  Found<Value> readBare(std::string_view reply, const State& state) const {
    if (reading_ == Reading::Strict) {
      return strict::generatedList(reply).map(
          [](const std::string& list) { return Value::arrayOf(parseNumbers(list).value_or(Numbers())); });
    }
    ReadingHints hints{{}, method.mayBeEmpty};
    for (const Numbers& list : of(state)) hints.echoes.push_back(Value::arrayOf(list));
    if (!state["current"].items().empty()) hints.echoes.push_back(state["current"]);
    return readNumbers(reply, hints).map(Value::arrayOf<Numbers>);
  }

  Reading reading_;
  Value schema_;
  std::vector<Span> stretches_;  ///< part by part, and in a part list by list
};

NamedStep stepFor(const std::shared_ptr<const Lists>& lists, const char* wording) {
  return {[lists, wording](const StepInput& input) { return lists->request(wording, input.states.front()); },
          [lists](const StepInput& input, const StepReply& reply, Report& report) {
            return lists->read(input.states.front(), reply, report);
          }};
}

Value graphFor(size_t tries) {
  Shapes graph({"errors"});
  Shapes part = graph.inner();
  part.add("answer", "generate", {{"step", "answer"}, {"check", "fits"}}).repair("right", tries, {{"step", "correct"}});
  return graph.add("split", "selector", {{"by", "split"}})
      .map("parts", part)
      .add("join", "selector", {{"by", "join"}})
      .score("join")
      .add("grade", "ground_truth", {{"check", "right"}})
      .build();
}

}  // namespace

Task planListMethod(const Problem& problem, ListMethod method) {
  const auto lists = std::make_shared<const Lists>(std::move(method), problem.reading);
  if (!problem.savedPlan.present()) problem.requireWithinRequestLimit(lists->partCount(), 1);
  Task task;
  task.plan = lists->method.parts.value();
  task.start = Value::object();
  task.graph = graphFor(problem.tries);
  task.steps["answer"] = stepFor(lists, lists->method.wording);
  task.steps["correct"] = stepFor(lists, lists->method.correctingWording);
  task.scorers["errors"] =
      eachState([lists](const State& state) { return static_cast<double>(lists->faultsOf(state).count); });
  task.checks["right"] = [lists](const States& states) { return verdictOn(lists->faultsOf(states.front()).inWords); };
  task.checks["fits"] = fitsCheck(listTokens(problem, lists->method.correctingWording));
  task.selectors["split"] = [lists](const States& /*start*/) { return numberedStates("part", lists->partCount()); };
  task.selectors["join"] = [lists](const States& parts) {
    return Selection{{Value::object({{"current", Value::arrayOf(lists->method.join(parts))}})}};
  };
  return task;
}

}  // namespace thoughtgraph
