// `verbatim` and `auto`. Code aligns the sources; a judge relates the blocks that code could not settle; for `auto`, a
// model writes the sections in which sources differ; and code joins it all.
#include <memory>
#include <utility>

#include "../../graph/shapes.h"
#include "joining.h"
#include "judge/questionnaire.h"
#include "judge/relations.h"
#include "task.h"
#include "writing/account.h"
#include "writing/drafting.h"

namespace thoughtgraph {
namespace {

using merging::Plan;

void addRelating(Task& task, const std::shared_ptr<const Plan>& plan) {
  task.selectors["pairs"] = [plan](const States& /*start*/) {
    return numberedStates("batch", plan->batches().items().size());
  };
  task.steps["relate"] = {[plan](const StepInput& input) {
                            const Value::Array& batches = plan->batches().items();
                            const Field batch(batches[indexIn(input.states.front(), "batch", batches.size())],
                                              "plan.batches");
                            return merging::relationRequest(batch, plan->outline(), plan->sources());
                          },
                          [](const StepInput& /*input*/, const StepReply& reply, Report& report) {
                            return merging::readAnswers(reply, report);
                          }};
}

struct Joined {
  Value parts;
  Conclusion conclusion;
};

/// The join's state has the answer as `current`, and as `parts` what the evidence is made from.
void addJoining(Task& task, const std::shared_ptr<const Plan>& plan, const merging::Assess& assess, bool isVerbatim) {
  // The conclusion follows at once, and need not do the work again.
  const auto last = std::make_shared<Joined>();
  task.selectors["join"] = [plan, assess, isVerbatim, last](const States& states) {
    const Value parts = merging::gathered(states, *plan);
    *last = {parts, merging::joined(parts, *plan, assess, isVerbatim)};
    return Selection{{Value::object({{"current", last->conclusion.answer}, {"parts", parts}})}};
  };
  task.conclude = [plan, assess, isVerbatim, last, ofText = task.conclude](const States& states) {
    // A caller's own graph may end without the join, or change its text.
    if (states.empty() || !states.front()["parts"].isObject()) return ofText(states);
    auto [parts, conclusion] = std::exchange(*last, {});
    if (parts != states.front()["parts"])
      conclusion = merging::joined(states.front()["parts"], *plan, assess, isVerbatim);
    return conclusion.answer == states.front()["current"] ? conclusion : ofText(states);
  };
}

Value graphFor(const Plan& plan, size_t tries) {
  Shapes graph;
  Value::Array parts{"input"};
  if (!plan.batches().items().empty()) {
    graph.add("alike", "selector", {{"by", "pairs"}})
        .add("relate", "generate", {{"step", "relate"}, {"optional", true}});
    parts.emplace_back("relate");
  }
  if (plan.sectionCount() > 0) {
    graph.add("split", "selector", {{"by", "split"}, {"after", Value::array({"input"})}})
        .map("sections", merging::draftingGraph(tries));
    parts.emplace_back("sections");
  }
  return graph.add("join", "selector", {{"by", "join"}, {"after", std::move(parts)}}).build();
}

}  // namespace

Task planAlignedDocMerge(const Problem& problem) {
  const bool isVerbatim = problem.method.text() == "verbatim";
  const auto plan = std::make_shared<const Plan>(problem);
  Task task = mergeTaskFor(std::shared_ptr<const merging::Sources>(plan, &plan->sources()));
  task.plan = plan->saved();
  task.start = Value::object();
  task.graph = graphFor(*plan, problem.tries);
  const merging::Assess assess = merging::assessorOf([plan](const State& state) { return plan->excerptsOf(state); },
                                                     !plan->sources().instruction.empty());
  addRelating(task, plan);
  if (!isVerbatim) merging::addDrafting(task, plan, problem, assess);
  task.selectors["split"] = [plan](const States& /*start*/) { return numberedStates("section", plan->sectionCount()); };
  addJoining(task, plan, assess, isVerbatim);
  return task;
}

}  // namespace thoughtgraph
