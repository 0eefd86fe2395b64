// The model names the terms of each short part, and then of what the text still holds without them. Code counts.
//
// A part's state has `part`, its place in the plan, and a passage of a further pass has `excerpts`, each a start and an
// end in the text. Both get `current`, the terms named. The state between passes has `terms`, all so far; `named`, the
// first list for each part; `passes`; `areNames`; and `rest`, the excerpts to read next.
#include <algorithm>
#include <memory>
#include <unordered_set>

#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../graph/shapes.h"
#include "../../text/letters.h"
#include "../../text/sentences.h"
#include "../shared/step_reading.h"
#include "grouping/grouping.h"
#include "input.h"
#include "plan.h"
#include "recall.h"
#include "task.h"
#include "unexplained.h"

namespace thoughtgraph {
namespace {

using namespace counting;

/// Small models do better with the subject as the key. Providers differ on what else a key may hold.
std::string keyFor(const std::string& subject) {
  constexpr size_t kLongestKey = 30;
  std::string key = singleLine(subject);
  std::ranges::replace(key, ' ', '_');
  const bool isPlain = std::ranges::all_of(key, [](char c) { return isAlphanumeric(c) || c == '_'; });
  return isPlain && key.size() <= kLongestKey ? key : "terms";
}

class Counting {
 public:
  explicit Counting(const Problem& problem)
      : input(problem.input),
        plan(problem.plan([&] { return makePlan(problem, input); })),
        parts(spansIn(plan["parts"], text())),
        tokens_(plan["tokens"].integer(1, kAnyCount)),
        most_(plan["most"].integer(4, kAnyCount)),
        schema_(listSchema(keyFor(input.subject), "string")) {}

  std::string textOf(const State& state) const {
    if (state.has("part")) return std::string(parts[indexIn(state, "part", parts.size())].of(text()));
    std::vector<std::string> excerpts;
    for (const Span& excerpt : spansAt(state, "excerpts")) excerpts.emplace_back(excerpt.of(text()));
    return state.has("excerpts") ? join(excerpts, " … ") : input.text.text();
  }

  StepRequest request(const State& state) const {
    return {renderPrompt(wordingFor(input), {{"text", escapeTags(textOf(state))},
                                             {"subject", inlined(input.subject)},
                                             {"key", keyFor(input.subject)}}),
            schema_};
  }

  Value read(const StepReply& reply, Report& report) const {
    const auto terms = readAfterEcho(
        reply, report, [&](std::string_view text) { return readListed(text, schema_, Reading::Tolerant, readTerms); });
    return terms ? Value::array({Value::object({{"current", *terms}})}) : Value::array();
  }

  /// Takes the first state, and then the parts that got a reply.
  State gather(const States& states) const {
    Value::Array named(parts.size(), Value::array());
    std::vector<std::string> terms;
    for (const State& part : states) {
      if (!part.has("part")) continue;
      named[indexIn(part, "part", parts.size())] = part["current"];
      for (const Value& term : part["current"].items()) terms.push_back(term.text());
    }
    const Unexplained unexplained(text(), terms);
    const Spans rest = unexplained.excerptsOf(unwrappedSentencesOf(text(), tokens_, most_));
    return Value::object({{"terms", distinct(terms)},
                          {"named", std::move(named)},
                          {"passes", 1},
                          {"areNames", unexplained.areNames()},
                          {"rest", toValue(rest)}});
  }

  Selection passages(const State& standing) const {
    const Spans excerpts = spansAt(standing, "rest");
    // Excerpts around names are dense with candidates. Others are most of the text, and would take too many requests.
    const size_t tokens = standing["areNames"].flag() ? tokens_ / 3 : tokens_;
    Selection all;
    for (const Span& run : inRuns(excerpts, text(), tokens)) {
      all.states.push_back(
          Value::object({{"excerpts", toValue(Spans{excerpts.data() + run.start, excerpts.data() + run.end})}}));
    }
    return all;
  }

  /// Takes the state before the pass, and then its passages. Only a passage that gave a new term is read again.
  State addPass(const States& states) const {
    const State& standing = states.front();
    std::vector<std::string> terms = termsIn(standing["terms"]);
    std::unordered_set<std::string> known;
    for (const std::string& term : terms) known.insert(foldedText(term));
    Spans fruitful;
    for (size_t i = 1; i < states.size(); ++i) {
      const size_t before = terms.size();
      // Shown a passage without any term, a small model guesses.
      for (const Mentions& named : TermFinder(termsIn(states[i]["current"])).findIn(textOf(states[i]))) {
        if (!named.places.empty() && !known.contains(foldedText(named.term))) terms.push_back(named.term);
      }
      if (terms.size() == before) continue;
      for (const Span& excerpt : spansAt(states[i], "excerpts")) fruitful.push_back(excerpt);
    }
    const Spans rest = fruitful.empty() ? fruitful : Unexplained(text(), terms).excerptsOf(fruitful);
    return standing.with(
        {{"terms", distinct(terms)}, {"passes", standing["passes"].number() + 1}, {"rest", toValue(rest)}});
  }

  Selection count(const State& standing) const {
    const std::vector<Mentions> found = input.find(termsIn(standing["terms"]));
    return {{standing.with({{"current", countsOf(found)}})}, input.keywords ? Notes() : notesOnAbsent(found)};
  }

  Conclusion conclude(const State& last) const {
    const std::vector<Mentions> found = input.find(termsIn(last["terms"]));
    Conclusion conclusion = input.group ? concludeGrouped(input, found, last) : input.conclude(found);
    if (const std::string doubt = doubtOnRecall(last, found); !doubt.empty()) {
      conclusion.notes.insert(conclusion.notes.begin(), {"terms_overlooked", doubt});
      conclusion.complete = false;
    }
    return conclusion;
  }

  const CountingInput input;
  const Field plan;
  const Spans parts;

 private:
  std::string_view text() const { return input.text.text(); }

  Spans spansAt(const State& state, const char* key) const { return spansIn(Field(state, "state")[key], text()); }

  static Value distinct(const std::vector<std::string>& terms) {
    std::unordered_set<std::string> seen;
    Value::Array once;
    for (const std::string& term : terms) {
      if (seen.insert(term).second) once.emplace_back(term);
    }
    return once;
  }

  std::string doubtOnRecall(const State& last, const std::vector<Mentions>& found) const {
    if (input.keywords || last["named"].items().size() != parts.size()) return "";
    if (countsOf(found).members().empty() && !input.isGrounded(termsIn(last["terms"])).ok) {
      return "The text has not one of the terms that the model named, so it may not have read the text.";
    }
    const bool lookedAgain = last["passes"].number() > 1;
    const bool hasRest = !last["rest"].items().empty();
    if (lookedAgain && hasRest)
      return "The last pass over the text still found new terms, so there may be more. Raise options.tries.";
    std::vector<std::vector<std::string>> named;
    for (const Value& list : last["named"].items()) named.push_back(termsIn(list));
    const Recall recall(parts, named, found);
    if (recall.termsLikelyMissed(hasRest ? 1 : 2) < 0.5) return "";
    return "At first the model overlooked " + std::to_string(recall.overlooked) + " of the " +
           std::to_string(recall.chances) +
           " terms that it is known to have been shown, so it has probably overlooked others altogether. Try a smaller "
           "options.partSize, or a stronger model.";
  }

  size_t tokens_;
  size_t most_;
  Value schema_;
};

Shapes graphFor(bool hasKeywords, size_t tries) {
  Shapes graph;
  if (hasKeywords) return graph.add("count", "selector", {{"by", "count"}});
  graph.add("split", "selector", {{"by", "split"}})
      .add("terms", "generate", {{"step", "name_terms"}, {"check", "grounded"}})
      .add("gather", "selector", {{"by", "gather"}, {"after", Value::array({"input", "terms"})}});
  Shapes pass;
  pass.add("rest", "selector", {{"by", "rest"}})
      .add("more", "generate", {{"step", "name_terms"}})
      .add("add", "selector", {{"by", "add"}, {"after", Value::array({"input", "more"})}});
  if (tries > 0) graph.add("passes", "repeat", {{"until", "exhausted"}, {"times", tries}, {"graph", pass.build()}});
  return graph.add("count", "selector", {{"by", "count"}});
}

}  // namespace

Task planAutoKeywordCounting(const Problem& problem) {
  const auto job = std::make_shared<const Counting>(problem);
  // A further pass asks about most parts again.
  if (!problem.savedPlan.present() && !job->input.keywords)
    problem.requireWithinRequestLimit(job->parts.size() * (problem.tries > 0 ? 2 : 1), 1);
  Task task;
  task.plan = job->plan.value();
  task.start = Value::object();
  Shapes graph = graphFor(job->input.keywords.has_value(), problem.tries);
  if (job->input.group) {
    addGroupingNodes(graph);
    addGroupingSteps(task, {job, &job->input}, job->plan["groupTokens"].integer(1, kAnyCount));
  }
  task.graph = graph.build();
  task.steps["name_terms"] = {
      [job](const StepInput& input) { return job->request(input.states.front()); },
      [job](const StepInput&, const StepReply& reply, Report& report) { return job->read(reply, report); }};
  task.checks["grounded"] = [job](const States& states) {
    // One of several parts may hold no term, and then a small model makes some up. Asking again does not change that.
    return job->parts.size() > 1 ? Verdict() : job->input.isGrounded(termsIn(states.front()["current"]));
  };
  task.checks["exhausted"] = [](const States& states) {
    const size_t left = states.front()["rest"].items().size();
    return verdictOn(left == 0 ? "" : counted(left, "excerpt") + " may hold more terms.");
  };
  task.selectors["split"] = [job](const States&) { return numberedStates("part", job->parts.size()); };
  task.selectors["gather"] = [job](const States& states) { return Selection{{job->gather(states)}}; };
  task.selectors["rest"] = [job](const States& states) { return job->passages(states.front()); };
  task.selectors["add"] = [job](const States& states) { return Selection{{job->addPass(states)}}; };
  task.selectors["count"] = [job](const States& states) { return job->count(states.front()); };
  task.blankAnswer = Value::object();
  task.verifiesAnswer = true;
  task.conclude = [job](const States& states) { return job->conclude(states.empty() ? State() : states.front()); };
  return task;
}

}  // namespace thoughtgraph
