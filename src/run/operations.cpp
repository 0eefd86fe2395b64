// How thoughts pass through a graph's nodes, and the operations that hold graphs or loops.
#include "operations.h"

#include "../core/order.h"
#include "failures.h"
#include "judge.h"

namespace thoughtgraph {
namespace {

using Together = std::function<Flow*(Entries)>;

/// Works on all the thoughts of a flow at once. With none, nothing comes out.
Flow* together(Flows& flows, Flow* input, Together work) {
  Flow* result = flows.waiting();
  flows.whenComplete(input, [&flows, result, work = std::move(work)](Entries entries) {
    flows.resolve(result, entries.empty() ? flows.list({}) : work(std::move(entries)));
  });
  return result;
}

Scope inside(const Step& step, const std::string& label, const std::string& order, Value level) {
  Value::Array path = step.path.items();
  path.push_back(std::move(level));
  return {step.id + (label.empty() ? "/" : "[" + label + "]/"), step.order + "/" + order + "/", std::move(path)};
}

Flow* validateAndImprove(Evaluation& evaluation, const Step& step, const Entry& entry, const std::string& place,
                         size_t round) {
  Flows& flows = evaluation.flows;
  const Unit& unit = evaluation.addUnit(step, {place, round}, {entry});
  return together(flows, validateThought(evaluation, unit, entry), [&evaluation, &unit, place, round](Entries marked) {
    Flows& all = evaluation.flows;
    if (!evaluation.countsAsFailed(marked[0]) || round == unit.step->node->count) return all.leaf(marked[0]);
    Flow* result = all.waiting();
    all.whenComplete(makeThoughts(evaluation, unit, marked, Purpose::Improve),
                     [&evaluation, &unit, place, round, marked, result](const Entries& improved) {
                       if (!improved.empty()) marked[0].thought->fate = Fate::Beaten;
                       evaluation.flows.resolve(
                           result, improved.empty()
                                       ? evaluation.flows.leaf(marked[0])
                                       : validateAndImprove(evaluation, *unit.step, improved[0], place, round + 1));
                     });
    return result;
  });
}

/// Halves the operands down to pairs, so that the tree depends only on their count. `merges` counts in post-order.
Flow* reduce(Evaluation& evaluation, const Step& step, const std::vector<Flow*>& operands, Span range, size_t& merges) {
  if (range.size() == 1) return operands[range.start];
  const size_t middle = range.start + ((range.size() + 1) / 2);
  Flow* left = reduce(evaluation, step, operands, {range.start, middle}, merges);
  Flow* right = reduce(evaluation, step, operands, {middle, range.end}, merges);
  const Node& node = *step.node;
  const Graph* graph = node.root && range.size() == operands.size() ? node.root.get() : node.graph.get();
  const Scope scope =
      inside(step, std::to_string(range.start) + "-" + std::to_string(range.end - 1), std::to_string(merges++),
             Place().level(node).with({{"range", Value::array({range.start, range.end - 1})}}));
  return together(evaluation.flows, evaluation.flows.list({left, right}),
                  [&evaluation, graph, scope, left](const Entries& entries) {
                    // An empty side was reported by the step that emptied it. The other side passes through.
                    const size_t fromLeft = Flows::arrived(left).size();
                    Flow* input = evaluation.flows.listOf(entries);
                    return fromLeft == 0 || fromLeft == entries.size() ? input
                                                                       : runGraph(evaluation, *graph, scope, input);
                  });
}

Flow* repeat(Evaluation& evaluation, const Step& step, Flow* input, size_t round) {
  Flow* checked =
      evaluation.flows.each(input, [&evaluation, &step, round](const Entry& entry, const std::string& place) {
        return validateThought(evaluation, evaluation.addUnit(step, {place, round}, {entry}), entry);
      });
  return together(evaluation.flows, checked, [&evaluation, &step, round](Entries entries) {
    stableSort(entries, [](const Entry& a, const Entry& b) { return !a.failure && b.failure; });
    Flow* all = evaluation.flows.listOf(entries);
    if (!entries.front().failure || round == step.node->count) return all;
    const std::string pass = std::to_string(round + 1);
    const Scope scope = inside(step, pass, pass, Place{"", round + 1}.level(*step.node));
    return repeat(evaluation, step, runGraph(evaluation, *step.node->graph, scope, all), round + 1);
  });
}

Flow* runStep(Evaluation& evaluation, Step& step, Flow* input) {
  Flows& flows = evaluation.flows;
  const Node& node = *step.node;
  using Work = Flow* (*)(Evaluation&, const Unit&, const Entries&);
  const auto onEach = [&](Work work) {
    return flows.each(input, [&evaluation, &step, work](const Entry& entry, const std::string& place) {
      const Entries one{entry};
      return work(evaluation, evaluation.addUnit(step, {place}, one), one);
    });
  };
  const auto onAll = [&](Work work) {
    return together(flows, input, [&evaluation, &step, work](const Entries& entries) {
      return work(evaluation, evaluation.addUnit(step, {}, entries), entries);
    });
  };

  switch (node.operation) {
    case Operation::Generate:
      return onEach([](Evaluation& run, const Unit& unit, const Entries& one) {
        return makeThoughts(run, unit, one, Purpose::Generate);
      });
    case Operation::Improve:
      return onEach([](Evaluation& run, const Unit& unit, const Entries& one) {
        return makeThoughts(run, unit, one, Purpose::Improve);
      });
    case Operation::Aggregate:
      return onAll([](Evaluation& run, const Unit& unit, const Entries& all) {
        for (const Entry& entry : all) {
          if (entry.valid == false) reportFailures(run, unit.id, {*entry.failure});
        }
        return makeThoughts(run, unit, all, Purpose::Aggregate);
      });
    case Operation::Score: {
      const Work score = [](Evaluation& run, const Unit& unit, const Entries& some) {
        return scoreThoughts(run, unit, some);
      };
      return node.together ? onAll(score) : onEach(score);
    }
    case Operation::Selector:
      return onAll([](Evaluation& run, const Unit& unit, const Entries& all) {
        return selectThoughts(run, unit, all, unit.step->node->by);
      });
    case Operation::GroundTruth:
      return onEach(
          [](Evaluation& run, const Unit& unit, const Entries& one) { return gradeThought(run, unit, one[0]); });
    case Operation::ValidateAndImprove:
      if (!node.controls.empty()) step.judgeTest = JudgeTest::start(evaluation, step, input);
      return flows.each(input, [&evaluation, &step](const Entry& entry, const std::string& place) {
        return validateAndImprove(evaluation, step, entry, place, 0);
      });
    case Operation::KeepBestN:
      return together(flows, input,
                      [&evaluation, &step](Entries all) { return keepBest(evaluation, step, std::move(all)); });
    case Operation::KeepValid:
      return flows.each(input, [&evaluation, &step](const Entry& entry, const std::string& /*place*/) {
        if (!evaluation.countsAsFailed(entry)) return evaluation.flows.leaf(entry);
        if (entry.isUndecided()) reportFailures(evaluation, step.id, {*entry.failure});
        entry.thought->fate = Fate::Beaten;
        return evaluation.flows.list({});
      });
    case Operation::Map:
      return flows.each(input, [&evaluation, &step](const Entry& entry, const std::string& place) {
        const Scope scope = inside(step, place, place, Place{place}.level(*step.node));
        Flow* output = runGraph(evaluation, *step.node->graph, scope, evaluation.flows.leaf(entry));
        return evaluation.flows.list({output}, Flow::Kind::Branch);
      });
    case Operation::Reduce: {
      Flow* result = flows.waiting();
      flows.whenBranched(input, [&evaluation, &step, result](const std::vector<Flow*>& operands) {
        size_t merges = 0;
        evaluation.flows.resolve(result, operands.empty()
                                             ? evaluation.flows.list({})
                                             : reduce(evaluation, step, operands, {0, operands.size()}, merges));
      });
      return result;
    }
    case Operation::Repeat:
      return repeat(evaluation, step, input, 0);
  }
  return input;
}

}  // namespace

Flow* runGraph(Evaluation& evaluation, const Graph& graph, const Scope& scope, Flow* input) {
  std::vector<Flow*> outputs;
  for (const Node& node : graph.nodes) {
    std::vector<Flow*> inputs;
    inputs.reserve(node.after.size());
    for (const size_t earlier : node.after) inputs.push_back(earlier == Node::kInput ? input : outputs[earlier]);
    Step& step = evaluation.steps.emplace_back(
        Step{scope.id + node.id, scope.order + std::to_string(outputs.size()), &node, nullptr, scope.path});
    step.output = runStep(evaluation, step, inputs.size() == 1 ? inputs[0] : evaluation.flows.list(std::move(inputs)));
    outputs.push_back(step.output);
  }
  return outputs.back();
}

}  // namespace thoughtgraph
