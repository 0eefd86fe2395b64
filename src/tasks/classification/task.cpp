// Each part of the items is put to the model, and then, round after round, those that still have no label.
//
// Beside what asking.h describes, a part's state has `size`, the most items for a prompt of the next round.
#include "task.h"

#include <algorithm>

#include "../../core/text.h"
#include "../shared/model_test.h"
#include "../shared/rounds.h"
#include "asking.h"
#include "control.h"
#include "tally.h"

namespace thoughtgraph {
namespace {

using namespace classification;

Indices placesLeft(const State& state, const Plan& plan) {
  const Value::Array votes = votesIn(state, plan);
  Indices left;
  for (size_t place = 0; place < votes.size(); ++place) {
    if (votes[place].isNull()) left.push_back(place);
  }
  return left;
}

Selection split(const Plan& plan) {
  Selection all;
  for (size_t part = 0; part < plan.parts.size(); ++part) {
    for (size_t sample = 0; sample < plan.samples; ++sample)
      all.states.push_back(Value::object({{"part", part}, {"sample", sample}}));
  }
  return all;
}

Selection rest(const State& part, const Plan& plan) {
  const Indices left = placesLeft(part, plan);
  const size_t size = Field(part, "state")["size"].integer(1, kAnyCount);
  Selection prompts;
  for (size_t start = 0; start < left.size(); start += size) {
    const size_t end = std::min(left.size(), start + size);
    prompts.states.push_back(part.with({{"ask", Value::Array(left.data() + start, left.data() + end)}}));
  }
  return prompts;
}

/// Takes the part before the round, and then what its replies made of it.
State add(const States& states, const Plan& plan) {
  const State& before = states.front();
  const size_t asked = placesLeft(before, plan).size();
  Value::Array votes = votesIn(before, plan);
  for (const State& replied : states) {
    const Value::Array given = votesIn(replied, plan);
    for (size_t place = 0; place < std::min(votes.size(), given.size()); ++place) {
      if (!given[place].isNull()) votes[place] = given[place];
    }
  }
  // A reply may have been too long, or one item may have made the model refuse all, so a prompt that failed is halved.
  const size_t size = std::min(asked, Field(before, "state")["size"].orElse(asked).integer(1, kAnyCount));
  const bool allReplied = (states.size() - 1) * size >= asked;
  const State after = before.with({{"votes", std::move(votes)}, {"size", allReplied ? size : (size + 1) / 2}});
  return afterRound(after, placesLeft(after, plan).size() < asked);
}

Conclusion conclude(const States& states, const Plan& plan) {
  Conclusion conclusion = tally(plan, states);
  if (!hasFailedTest(states)) return conclusion;
  conclusion.notes.insert(
      conclusion.notes.begin(),
      {"model_failed",
       "The model failed a test whose items plainly name their label, so its other labels cannot be "
       "trusted. Use a larger model, fewer labels, or fewer items in a prompt."});
  conclusion.complete = false;
  return conclusion;
}

Task planClassification(const Problem& problem) {
  const auto plan = std::make_shared<const Plan>(problem);
  Task task;
  task.plan = plan->saved;
  task.start = Value::object();
  task.graph = Shapes()
                   .add("split", "selector", {{"by", "split"}})
                   .map("parts", askInRounds("label", problem.tries))
                   .add("sample", "selector", {{"by", "sample"}, {"after", Value::array({"input"})}})
                   .add("test", "generate", {{"step", "test"}, {"optional", true}})
                   .add("labels", "selector", {{"by", "all"}, {"after", Value::array({"parts", "sample", "test"})}})
                   .build();
  addControl(task, plan);
  task.selectors["all"] = [](const States& states) { return Selection{states}; };
  task.steps["label"] = labellingStep(plan);
  task.selectors["split"] = [plan](const States&) { return split(*plan); };
  task.selectors["rest"] = [plan](const States& states) { return rest(states.front(), *plan); };
  task.selectors["add"] = [plan](const States& states) { return Selection{{add(states, *plan)}}; };
  task.checks["settled"] = [plan, tries = problem.tries](const States& states) {
    const size_t left = placesLeft(states.front(), *plan).size();
    return verdictOn(
        left == 0 || isOutOfRounds(states.front(), tries) ? "" : "No label yet for " + counted(left, "item") + ".");
  };
  task.blankAnswer = Value::array();
  task.verifiesAnswer = true;
  task.conclude = [plan](const States& states) { return conclude(states, *plan); };
  task.answerSoFar = [plan](const States& states) { return tally(*plan, states); };
  return task;
}

/// Counts the items whose label is not the expected one.
Grader grade(const Field& input, const Field& expected) {
  const Labels labels(input);
  Value::Array wanted;
  if (expected.value().items().size() != input["items"].items().size()) expected.expected("a label for each item");
  for (const Field& label : expected.items()) {
    wanted.push_back(labels.voteFor(label.value()));
    if (wanted.back().isNull()) label.expected("one of the labels");
  }
  return [labels, wanted](const Field& answer) {
    const Value::Array& given = answer.value().items();
    double wrong = 0;
    for (size_t i = 0; i < wanted.size(); ++i)
      wrong += i < given.size() && labels.voteFor(given[i]) == wanted[i] ? 0 : 1;
    return wrong;
  };
}

}  // namespace

BuiltInTask classificationTask() { return {"classification", planClassification, grade, simulateClassification}; }

}  // namespace thoughtgraph
