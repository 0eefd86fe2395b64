// Each document is cut into parts, each part is read in rounds (reading_rounds.h), the readings are joined into rows
// (rows.h), and values that disagree go to the judge (settling.h). table.h makes the answer of all that.
#include "task.h"

#include "../shared/model_test.h"
#include "../shared/rounds.h"
#include "control.h"
#include "reading_rounds.h"
#include "settling.h"
#include "table.h"

namespace thoughtgraph {
namespace {

using namespace extraction;

Value graphFor(size_t tries) {
  const auto selector = [](const char* by, Value::Array after) {
    return Value::Object{{"by", by}, {"after", std::move(after)}};
  };
  Shapes document;
  document.add("cut", "selector", {{"by", "cut"}})
      .map("parts", askInRounds("read", tries))
      .add("gather", "selector", selector("gather", {"input", "parts"}))
      .add("disputes", "selector", {{"by", "disputes"}})
      .add("choose", "generate", {{"step", "choose"}, {"optional", true}})
      .add("settle", "selector", selector("settle", {"gather", "choose"}));
  return Shapes()
      .add("split", "selector", {{"by", "split"}})
      .map("documents", document)
      .add("sample", "selector", {{"by", "sample"}})
      .add("test", "generate", {{"step", "test"}, {"optional", true}})
      .add("table", "selector", selector("all", {"documents", "sample", "test"}))
      .build();
}

Selection cut(const State& document, const Plan& plan) {
  Selection parts = numberedStates("part", plan.parts[plan.documentOf(document)].size());
  for (State& part : parts.states) part = document.with(part.members());
  return parts;
}

/// A state for each document, from the latest that there are of it or of its parts.
States documentsIn(const States& states, const Plan& plan) {
  States documents = numberedStates("document", plan.parts.size()).states;
  std::vector<States> parts;
  for (const State& document : documents) parts.push_back(cut(document, plan).states);
  for (const State& state : states) {
    if (state.has("parts")) documents[plan.documentOf(state)] = state;
    if (!state.has("readings")) continue;
    States& its = parts[plan.documentOf(state)];
    its[indexIn(state, "part", its.size())] = state;
  }
  for (size_t i = 0; i < documents.size(); ++i) {
    if (!documents[i].has("parts")) documents[i] = documents[i].with({{"parts", std::move(parts[i])}});
  }
  return documents;
}

Conclusion conclude(const States& states, const Plan& plan) {
  Conclusion conclusion = tableOf(documentsIn(states, plan), plan);
  if (!hasFailedTest(states)) return conclusion;
  conclusion.notes.insert(conclusion.notes.begin(),
                          {"model_failed",
                           "The model found nothing in any document, nor in a test text that plainly states a value. "
                           "So the empty table says nothing about the documents."});
  conclusion.complete = false;
  return conclusion;
}

Task planExtraction(const Problem& problem) {
  const auto plan = std::make_shared<const Plan>(problem);
  Task task;
  task.plan = plan->saved;
  task.start = Value::object();
  task.graph = graphFor(problem.tries);
  task.selectors["split"] = [plan](const States&) { return numberedStates("document", plan->parts.size()); };
  task.selectors["cut"] = [plan](const States& states) { return cut(states.front(), *plan); };
  task.selectors["gather"] = [](const States& states) {
    return Selection{{states.front().with({{"parts", States(states.begin() + 1, states.end())}})}};
  };
  task.selectors["all"] = [](const States& states) { return Selection{states}; };
  addReadingRounds(task, plan, problem.tries);
  addSettling(task, plan);
  addControl(task);
  task.blankAnswer = Value::array();
  task.verifiesAnswer = true;
  task.conclude = task.answerSoFar = [plan](const States& states) { return conclude(states, *plan); };
  return task;
}

}  // namespace

BuiltInTask extractionTask() { return {"extraction", planExtraction, gradeExtraction, simulateExtraction}; }

}  // namespace thoughtgraph
