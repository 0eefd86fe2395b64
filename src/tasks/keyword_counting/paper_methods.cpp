#include <memory>

#include "../../core/json.h"
#include "../../graph/shapes.h"
#include "counts.h"
#include "input.h"
#include "passages.h"
#include "task.h"

namespace thoughtgraph {
namespace {

const std::string& textOf(const State& state) { return state[state.has("sub_text") ? "sub_text" : "original"].text(); }

Counts countsIn(const State& state, std::string_view key = "current") { return Counts(state[key].text()); }

/// The terms that at least half of the samples name, counted in the text.
Counts consensusOf(const std::vector<Counts>& samples, std::string_view text, MatchCase matchCase) {
  Counts votes;
  for (const Counts& sample : samples) {
    for (const std::string& term : sample.terms()) votes.add(term, 1);
  }
  std::vector<std::string> agreed;
  const Value tally = votes.toValue();
  for (const auto& [term, count] : tally.members()) {
    if (2 * count.number() >= static_cast<double>(samples.size())) agreed.push_back(term);
  }
  return Counts(TermFinder(agreed, matchCase).findIn(text));
}

/// The states are samples for one text.
std::vector<double> errorsOf(const States& states, const CountingInput& input) {
  std::vector<Counts> samples;
  for (const State& state : states) samples.push_back(countsIn(state));
  const std::string& text = textOf(states.front());
  const Counts wanted =
      input.keywords ? Counts(input.keywords->findIn(text)) : consensusOf(samples, text, input.matchCase);
  std::vector<double> errors;
  errors.reserve(samples.size());
  for (const Counts& sample : samples) errors.push_back(sample.distanceTo(wanted));
  return errors;
}

Verdict isSum(const States& states) {
  Counts sum = countsIn(states.front(), "aggr1");
  sum.add(countsIn(states.front(), "aggr2"));
  const std::string differences = countsIn(states.front()).differencesFrom(sum);
  return verdictOn(differences.empty() ? "" : "The sum has " + differences + ".");
}

Selection addInCode(const States& pair) {
  Counts sum = countsIn(pair.front());
  sum.add(countsIn(pair.back()));
  Report unused;
  return {KeywordCountingParser().parseAggregationAnswer(pair, {toJson(sum.toValue())}, unused)};
}

Verdict covers(const States& parts) {
  std::vector<std::string_view> passages;
  for (const State& part : parts) passages.push_back(part["sub_text"].text());
  return verdictOn(lossInPassages(parts.front()["original"].text(), passages));
}

Conclusion conclude(const States& states, const CountingInput& input) {
  const State last = states.empty() ? State() : states.front();
  const Counts answer = countsIn(last);
  // All the spellings that were counted, where a state has them, since they decide which cases count.
  const std::vector<Mentions> found = input.find(last.has("terms") ? termsIn(last["terms"]) : answer.terms());
  Conclusion conclusion = input.conclude(found);
  conclusion.answer = answer.toValue();
  if (const std::string differences = answer.differencesFrom(Counts(found)); !differences.empty()) {
    conclusion.notes.insert(conclusion.notes.begin(),
                            {"wrong_answer", "Compared with the text, the answer has " + differences + "."});
    conclusion.complete = false;
  }
  return conclusion;
}

Shapes graphFor(const Problem& problem, const std::string& text) {
  const std::string& method = problem.method.text();
  Shapes graph({"errors"});
  if (method == "tot") return graph.bestOf("count", "generate", 20).refine(20, 3);
  if (method == "tot2") return graph.bestOf("count", "generate", 10).refine(10, 5);
  if (!method.starts_with("got")) return graph.add("count", "generate").score("count");

  problem.requireWithinRequestLimit(pieceCount(method, text) * 13 / 10, 10);
  Shapes pair = graph.inner();
  pair.add("add", "aggregate", {{"samples", 3}, {"fallback", "add"}})
      .add("check", "validate_and_improve", {{"check", "sum"}, {"tries", 3}})
      .keepBest("add");
  return graph.split().map("parts", graph.inner().bestOf("count", "generate", 10)).reduce("sums", pair);
}

}  // namespace

Task planPaperKeywordCounting(const Problem& problem) {
  const auto input = std::make_shared<const CountingInput>(problem.input);
  Task task;
  task.prompter = makePrompter<KeywordCountingPrompter>();
  task.parser = makeParser<KeywordCountingParser>(problem.reading);
  task.start = Value::object({{"original", input->text},
                              {"current", ""},
                              {"phase", 0},
                              {"method", problem.method.value()},
                              {"subject", input->subject}});
  Shapes graph = graphFor(problem, input->text.text());
  if (input->keywords) graph.add("grade", "ground_truth", {{"check", "right"}});
  task.graph = graph.build();
  task.scorers["errors"] = [input](const States& states) { return errorsOf(states, *input); };
  task.checks["right"] = [input](const States& states) {
    return Verdict{errorsOf({states.front()}, *input).front() == 0};
  };
  task.checks["sum"] = isSum;
  task.checks["covers"] = covers;
  task.selectors["add"] = addInCode;
  task.selectors["split"] = [method = problem.method.text()](const States& states) {
    const std::string& text = states.front()["original"].text();
    const size_t count = method.starts_with("got") ? pieceCount(method, text) : 1;
    return asParts(states.front(), passagesOf(text, count), method == "gotx" ? "Sentence" : "Paragraph");
  };
  task.blankAnswer = Value::object();
  task.verifiesAnswer = true;
  task.conclude = [input](const States& states) { return conclude(states, *input); };
  return task;
}

}  // namespace thoughtgraph
