// The operations that mark thoughts, and keep the best.
#include <algorithm>
#include <cmath>
#include <memory>
#include <tuple>

#include "../core/order.h"
#include "operations.h"
#include "question.h"

namespace thoughtgraph {
namespace {

Value checkedScores(const std::vector<double>& scores, size_t count) {
  if (scores.size() != count || !std::ranges::all_of(scores, [](double score) { return std::isfinite(score); })) {
    invalidArgument("it must give a finite score for each of " + counted(count, "state"));
  }
  return Value::arrayOf(scores);
}

/// Asks the model's opinion, and reads all the samples together. `then` is given null if none could be read.
void askOpinion(Evaluation& evaluation, const Unit& unit, Purpose purpose, const Parse& parse,
                const std::function<void(const Value&)>& then) {
  const auto texts = std::make_shared<std::map<size_t, Value>>();
  const std::string id = purpose == Purpose::Validate ? unit.id + "/valid" : unit.id;
  Question question{&unit, id, purpose, unit.step->node->samples, unit.states};
  question.read = [&evaluation, parse, texts](Request& request, const std::function<void(Fault)>& judged) {
    const Value* outcome = readReply(evaluation, request, parse);
    if (!outcome) return;
    // A reply with one of two ratings still counts towards that one.
    if (!outcome->has("unparsed")) texts->emplace(request.sample, request.reply->text);
    judged(outcome->has("fault") ? Fault((*outcome)["fault"].text()) : std::nullopt);
  };
  question.finish = [&evaluation, &unit, id, parse, then, texts](const Fault& fault) {
    if (fault) {
      evaluation.remark(id, {"step_skipped", "No reply for \"" + id + "\" could be used. " + *fault}, false);
      return then({});
    }
    Value::Array input = unit.states;
    Texts all;
    for (const auto& [sample, text] : *texts) {
      input.push_back(text);
      all.push_back(text.text());
    }
    const Value* opinion = evaluation.call("judge " + id, input, [&](const Task& task) {
      Report unused;
      return parse(*task.parser, all, unused);
    });
    if (opinion) then(*opinion);
  };
  ask(evaluation, std::move(question));
}

}  // namespace

Flow* scoreThoughts(Evaluation& evaluation, const Unit& unit, Entries entries) {
  Flow* result = evaluation.flows.waiting();
  auto mark = [&evaluation, result, entries = std::move(entries)](const Value& scores) mutable {
    for (size_t i = 0; i < entries.size(); ++i) {
      entries[i].score = i < scores.items().size() ? std::optional(scores.items()[i].number()) : std::nullopt;
      entries[i].thought->score = entries[i].score;
    }
    evaluation.flows.resolve(result, evaluation.flows.listOf(entries));
  };
  const std::string& scorer = unit.step->node->by;
  if (scorer.empty()) {
    const Parse parse = [&unit](const Parser& parser, const Texts& texts, Report& report) {
      return checkedScores(parser.parseScoreAnswer(unit.states, texts, report), unit.states.size());
    };
    askOpinion(evaluation, unit, Purpose::Score, parse, mark);
    return result;
  }
  const Value* scores = evaluation.call("score " + unit.id, unit.states, [&](const Task& task) {
    return checkedScores(task.scorers.at(scorer)(unit.states), unit.states.size());
  });
  if (scores) mark(*scores);
  return result;
}

Flow* validateThought(Evaluation& evaluation, const Unit& unit, const Entry& entry) {
  Flow* result = evaluation.flows.waiting();
  const auto mark = [&evaluation, result, entry](const Verdict& verdict) {
    Entry marked = entry;
    marked.thought->valid = marked.valid = verdict.ok;
    marked.thought->fault = marked.feedback = verdict.ok ? Value() : Value(verdict.message);
    evaluation.flows.resolve(result, evaluation.flows.leaf(std::move(marked)));
  };
  if (!unit.step->node->check.empty()) {
    verify(evaluation, unit, unit.id, unit.states, mark);
    return result;
  }
  const Parse parse = [&unit](const Parser& parser, const Texts& texts, Report& report) {
    return Value(parser.parseValidationAnswer(unit.states.front(), texts, report));
  };
  askOpinion(evaluation, unit, Purpose::Validate, parse, [mark](const Value& valid) { mark({valid.flag()}); });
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

Flow* keepBest(Evaluation& evaluation, const Node& node, Entries entries) {
  // A thought that passed its check beats one that failed, and one with a score beats one without.
  const bool allChecked = std::ranges::all_of(entries, [](const Entry& entry) { return entry.valid.has_value(); });
  const auto merit = [&](const Entry& entry) {
    const double score = entry.score.value_or(0);
    return std::tuple(allChecked && *entry.valid, entry.score.has_value(), node.lowestIsBest ? -score : score);
  };
  stableSort(entries, [&](const Entry& a, const Entry& b) { return merit(a) > merit(b); });
  for (size_t i = node.count; i < entries.size(); ++i) entries[i].thought->fate = Fate::Beaten;
  entries.resize(std::min(entries.size(), node.count));
  return evaluation.flows.listOf(entries);
}

}  // namespace thoughtgraph
