// The operations that mark thoughts, and keep the best.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "../core/order.h"
#include "failures.h"
#include "judge.h"
#include "operations.h"
#include "question.h"

namespace thoughtgraph {
namespace {

/// A choice among thoughts rests on their verdicts and ratings, so the lack of one is a loss, unless another sample of
/// the same prompt is kept instead.
void reportUnratedChoice(Evaluation& evaluation, const Step& step, const Entries& ranked, size_t kept) {
  std::vector<std::string> unrated;
  for (size_t i = 0; i < ranked.size(); ++i) {
    const Entry& entry = ranked[i];
    const bool isDropped = i >= kept;
    if ((!entry.unrated && !entry.isUndecided()) || (isDropped && hasJudgedSibling(entry, {ranked.data(), kept})))
      continue;
    if (entry.unrated) unrated.push_back(entry.thought->id);
    if (entry.isUndecided() && isDropped) reportFailures(evaluation, step.id, {*entry.failure});
  }
  reportUnrated(evaluation, step.id, unrated);
}

}  // namespace

Value checkedScores(const Value& scores, size_t count) {
  const auto isFinite = [](const Value& score) { return score.isNumber() && std::isfinite(score.number()); };
  if (scores.items().size() != count || !std::ranges::all_of(scores.items(), isFinite)) {
    invalidArgument("it must give a finite score for each of " + counted(count, "state"));
  }
  return scores;
}

Flow* scoreThoughts(Evaluation& evaluation, const Unit& unit, Entries entries) {
  Flow* result = evaluation.flows.waiting();
  const Node& node = *unit.step->node;
  auto mark = [&evaluation, &node, result, entries = std::move(entries)](const Value& scores) mutable {
    for (size_t i = 0; i < entries.size(); ++i) {
      entries[i].score = i < scores.items().size() ? std::optional(scores.items()[i].number()) : std::nullopt;
      entries[i].unrated = !entries[i].score && !node.optional;
      entries[i].thought->score = entries[i].score;
    }
    evaluation.flows.resolve(result, evaluation.flows.listOf(entries));
  };
  if (node.by.empty()) {
    askRatings(evaluation, unit, mark);
    return result;
  }
  const Value* scores = evaluation.call("score " + unit.id, unit.states, [&](const Task& task) {
    return checkedScores(Value::arrayOf(task.scorers.at(node.by)(unit.states)), unit.states.size());
  });
  if (scores) mark(*scores);
  return result;
}

Flow* validateThought(Evaluation& evaluation, const Unit& unit, const Entry& entry) {
  Flow* result = evaluation.flows.waiting();
  const Step& step = *unit.step;
  const auto mark = [&evaluation, &step, result, entry](const Verdict& verdict) {
    evaluation.flows.resolve(result, evaluation.flows.leaf(marked(entry, *step.node, verdict)));
  };
  if (!step.node->check.empty()) {
    verify(evaluation, unit, unit.id, unit.states, mark);
  } else if (step.judgeTest) {
    askVerdict(evaluation, unit, [&step, mark](const Verdict& verdict) { step.judgeTest->believe(verdict, mark); });
  } else {
    askVerdict(evaluation, unit, mark);
  }
  return result;
}

Flow* gradeThought(Evaluation& evaluation, const Unit& unit, const Entry& entry) {
  Flow* result = evaluation.flows.waiting();
  verify(evaluation, unit, unit.id, unit.states, [&evaluation, result, entry](const Verdict& verdict) {
    Entry graded = entry;
    graded.solved = verdict.ok;
    evaluation.flows.resolve(result, evaluation.flows.leaf(std::move(graded)));
  });
  return result;
}

Flow* keepBest(Evaluation& evaluation, const Step& step, Entries entries) {
  // A thought that passed its check beats one without a verdict, which beats one that failed. After that, one that
  // inherits no failure is better, and then one with a score.
  const Node& node = *step.node;
  const bool allChecked = std::ranges::all_of(entries, [](const Entry& entry) { return entry.valid || entry.failure; });
  const auto merit = [&](const Entry& entry) {
    const double score = entry.score.value_or(0);
    return std::tuple(allChecked && !entry.failure, allChecked && !evaluation.countsAsFailed(entry),
                      !entry.inherited || evaluation.settings.isFormat1, entry.score.has_value(),
                      node.lowestIsBest ? -score : score);
  };
  stableSort(entries, [&](const Entry& a, const Entry& b) { return merit(a) > merit(b); });
  for (size_t i = node.count; i < entries.size(); ++i) entries[i].thought->fate = Fate::Beaten;
  if (!evaluation.verifiesAnswer())
    reportUnratedChoice(evaluation, step, entries, std::min(entries.size(), node.count));
  entries.resize(std::min(entries.size(), node.count));
  for (Entry& entry : entries) entry.unrated = false;
  return evaluation.flows.listOf(entries);
}

}  // namespace thoughtgraph
