#include <algorithm>

#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../graph/shapes.h"
#include "../shared/step_reading.h"
#include "conclusion.h"
#include "read_ranking.h"
#include "task.h"
#include "tie_breaks.h"
#include "votes.h"

namespace thoughtgraph {
namespace {

using namespace ranking;

/// In which one window is shown, by a graph that repeats its vote until it is `settled`. Ours votes once, in two.
constexpr size_t kMostOrders = 6;
constexpr size_t kMostRounds = 1000;

Shapes voteGraph() {
  // A window without any vote is a loss, but the conclusion reports that, and names the items.
  return Shapes()
      .add("orders", "selector", {{"by", "orders"}})
      .add("rank", "generate", {{"step", "rank"}, {"optional", true}})
      .add("tally", "selector", {{"by", "tally"}, {"after", Value::array({"input", "rank"})}});
}

Shapes roundGraph(size_t orders) {
  Shapes round = Shapes().add("deal", "selector", {{"by", "deal"}}).map("windows", voteGraph());
  Value::Array known{"input", "windows"};
  if (orders > 2) {
    round.add("ties", "selector", {{"by", "ties"}, {"after", known}})
        .add("settle", "generate", {{"step", "rank"}, {"optional", true}});
    known.emplace_back("settle");
  }
  return round.add("place", "selector", {{"by", "place"}, {"after", known}});
}

Selection dealWindows(const Rounds& rounds, const State& standing) {
  Selection windows;
  for (const Ids& ids : rounds.deal(Standing(standing)).windows) {
    windows.states.push_back(Value::object({{"window", windows.states.size()}, {"ids", toValue(ids)}}));
  }
  return windows;
}

NamedStep rankStep(const std::shared_ptr<const Items>& items, Reading reading) {
  const Value schema = listSchema("ranking", "integer");
  NamedStep step;
  step.request = [items, schema](const StepInput& input) {
    const Shown shown({input.states.front(), "state"}, items.get());
    return StepRequest{
        renderPrompt("ranking/rank_window", {{"items", shown.lines()}, {"count", std::to_string(shown.texts.size())}}),
        schema};
  };
  step.read = [items, schema, reading](const StepInput& input, const StepReply& reply, Report& report) {
    const Shown shown({input.states.front(), "state"}, items.get());
    const auto otherShapes = [&](std::string_view text) {
      return (reading == Reading::Strict ? readBareRanking(text, shown.texts.size()) : readRanking(text, shown.texts))
          .map(Value::arrayOf<Numbers>);
    };
    const auto order = readAfterEcho(reply, report, [&](std::string_view text) {
      auto ids = readListed(text, schema, reading, otherShapes).map([](const Value& list) {
        return Field(list, "ranking").numbers();
      });
      return (ids.value ? ifPermutation(std::move(ids), shown.texts.size()) : std::move(ids))
          .map(Value::arrayOf<Numbers>);
    });
    return order ? Value::array({Value::object({{"current", *order}})}) : Value::array();
  };
  return step;
}

Task plan(const Problem& problem) {
  const Field saved =
      problem.plan([&] { return Items::makePlan(problem, problem.roomBeside("ranking/rank_window"), estimateTokens); });
  return planRankingOf(problem, std::make_shared<const Items>(problem, saved));
}

}  // namespace

BuiltInTask rankingTask() {
  return {"ranking", plan, gradeRanking, simulateRanking, makePrompter<RankingPrompter>, makeParser<RankingParser>};
}

Rounds roundsOf(const Problem& problem, const Items& items) {
  return {items.windowSize, std::min(kMostItems, problem.input["top"].orElse(kMostItems).integer(1, kAnyCount))};
}

Task planRankingOf(const Problem& problem, const std::shared_ptr<const Items>& items) {
  const bool isAuto = problem.method.text() == "auto";
  const size_t orders = isAuto ? std::min(kMostOrders, problem.mostSamples) : 1;
  const Rounds rounds = roundsOf(problem, *items);
  Standing start;
  start.groups = {firstIds(items->texts.size())};
  start.shufflesInput = true;
  if (rounds.top < items->texts.size()) start.byItem.resize(items->texts.size());

  Shapes graph = roundGraph(orders);
  if (items->texts.size() > rounds.windowSize) {
    graph.add("rounds", "repeat", {{"until", "ranked"}, {"times", kMostRounds}, {"graph", roundGraph(orders).build()}});
  }

  Task task;
  task.start = start.toState();
  task.graph = graph.build();
  task.plan = items->plan;
  task.steps["rank"] = rankStep(items, problem.reading);
  task.selectors["deal"] = [rounds](const States& states) { return dealWindows(rounds, states.front()); };
  task.selectors["orders"] = [orders](const States& states) { return nextOrders(states.front(), orders); };
  task.selectors["tally"] = [orders](const States& states) { return tally(states, orders); };
  // These two get the standing, and then its windows.
  task.selectors["ties"] = [rounds, most = orders > 3 ? 2U : 1U](const States& states) {
    return Selection{tieBreaks(rounds, Standing(states.front()), withTieBreaks(states), most)};
  };
  task.selectors["place"] = [rounds](const States& states) {
    return Selection{{Outcome(rounds, Standing(states.front()), withTieBreaks(states)).next.toState()}};
  };
  task.checks["settled"] = [orders](const States& states) {
    if (isSettled(states.front(), orders)) return Verdict();
    return verdictOn("No two replies agree yet on " + counted(disputedIn(states.front()).size(), "item") + ".");
  };
  task.checks["ranked"] = [](const States& states) {
    const size_t open = Standing(states.front()).open();
    return verdictOn(open == 0 ? "" : counted(open, "item") + " have yet to be placed.");
  };
  task.blankAnswer = Value::array();
  task.verifiesAnswer = true;
  task.conclude = [items, given = problem.input["items"].value(), top = rounds.top, start](const States& states) {
    return conclude(*items, given, top,
                    states.empty() || !states.front().has("groups") ? start : Standing(states.front()));
  };
  return task;
}

}  // namespace thoughtgraph
