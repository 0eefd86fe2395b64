#include "grouping.h"

#include "../../../core/json.h"
#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "questions.h"
#include "rows.h"

namespace thoughtgraph::counting {
namespace {

/// The states that a selector is given after the first, by the step that they belong to.
struct Batches {
  explicit Batches(const States& states) {
    for (size_t i = 1; i < states.size(); ++i) (states[i].has("isToConfirm") ? pairs : lists).push_back(states[i]);
  }

  States lists;
  States pairs;
};

std::string countOf(const State& batch) { return std::to_string(batch["questions"].items().size()); }

Selection lastState(const CountingInput& input, const Spellings& spellings, const States& states) {
  const Batches batches(states);
  const size_t count = spellings.all.size();
  const Grouping grouping = groupSpellings(spellings, namingsIn(batches.lists, spellings),
                                           verdictsIn(batches.pairs, count), input.keywords.has_value());
  Selection last{{states.front().with({{"current", countsOf(rowsOf(spellings.all, grouping.groups).rows)},
                                       {"groups", grouping.groups},
                                       {"doubts", toValue(grouping.doubts)}})}};
  if (batches.lists.size() > 1) {
    last.notes.push_back(
        {"grouped_in_parts",
         "The " + counted(count, "term") +
             " did not fit in one prompt. Terms of different prompts were compared only where they, or "
             "the names that the model gave them, are alike, so one thing may still have two rows."});
  }
  return last;
}

}  // namespace

void addGroupingNodes(Shapes& graph) {
  graph.add("lists", "selector", {{"by", "lists"}})
      .add("names", "generate", {{"step", "name_things"}})
      .add("pairs", "selector", {{"by", "pairs"}, {"after", Value::array({"count", "names"})}})
      .add("confirm", "generate", {{"step", "same_thing"}})
      .add("group", "selector", {{"by", "group"}, {"after", Value::array({"count", "names", "pairs", "confirm"})}});
}

void addGroupingSteps(Task& task, const std::shared_ptr<const CountingInput>& input, size_t tokens) {
  const auto spellingsIn = [input, tokens](const States& states) {
    return Spellings(*input, input->find(termsIn(states.front()["terms"])), tokens);
  };
  task.selectors["lists"] = [spellingsIn](const States& states) { return listsToName(spellingsIn(states)); };
  task.selectors["pairs"] = [spellingsIn](const States& states) {
    const Spellings spellings = spellingsIn(states);
    Selection batches = batchesToConfirm(spellings, namingsIn(Batches(states).lists, spellings));
    for (State& batch : batches.states) batch = batch.with({{"isToConfirm", true}});
    return batches;
  };
  task.selectors["group"] = [input, spellingsIn](const States& states) {
    return lastState(*input, spellingsIn(states), states);
  };

  const auto askNames = [input](const StepInput& step) {
    const State& list = step.states.front();
    // The default subject says nothing about the caller's own keywords.
    const std::string subject = input->keywords && !input->hasSubject ? "names" : inlined(input->subject);
    return StepRequest{renderPrompt("keyword_counting/name_things",
                                    {{"subject", subject}, {"terms", numbered(list)}, {"count", countOf(list)}}),
                       answersSchema(list, Value::object({{"type", "string"}}))};
  };
  const auto askSameness = [](const StepInput& step) {
    const State& batch = step.states.front();
    return StepRequest{
        renderPrompt("keyword_counting/same_thing", {{"pairs", numbered(batch)}, {"count", countOf(batch)}}),
        answersSchema(batch, parseJson(R"({"type":"string","enum":["same","different","unsure"]})")), true};
  };
  task.steps["name_things"] = {askNames, readAnswers};
  task.steps["same_thing"] = {askSameness, readAnswers};
}

Conclusion concludeGrouped(const CountingInput& input, const std::vector<Mentions>& found, const State& last) {
  const Rows rows = rowsOf(found, last["groups"]);
  Conclusion conclusion = input.conclude(found, rows.rows);
  conclusion.evidence = conclusion.evidence.with({{"groups", rows.spellings}});
  const Notes doubts =
      last.has("groups") ? notesFrom(last["doubts"]) : Notes{{"not_grouped", "The graph did not group the terms."}};
  conclusion.notes.insert(conclusion.notes.begin(), doubts.begin(), doubts.end());
  conclusion.complete = doubts.empty();
  return conclusion;
}

}  // namespace thoughtgraph::counting
