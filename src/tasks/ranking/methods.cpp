#include <algorithm>

#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../graph/shapes.h"
#include "../shared/step_reading.h"
#include "read_ranking.h"
#include "rounds.h"
#include "task.h"
#include "votes.h"

namespace thoughtgraph {
namespace {

using namespace ranking;

/// In which one window is shown: two at first, and two at a time where the replies disagree.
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
  Shapes window = voteGraph();
  if (orders > 2)
    window.add("settle", "repeat", {{"until", "settled"}, {"times", orders - 2}, {"graph", voteGraph().build()}});
  return Shapes()
      .add("deal", "selector", {{"by", "deal"}})
      .map("windows", window)
      .add("place", "selector", {{"by", "place"}, {"after", Value::array({"input", "windows"})}});
}

Selection dealWindows(const Rounds& rounds, const State& standing) {
  Selection windows;
  for (const Ids& ids : rounds.windows(Standing(standing))) {
    windows.states.push_back(Value::object({{"window", windows.states.size()}, {"ids", toValue(ids)}}));
  }
  return windows;
}

void addOnce(Ids& ids, const Ids& more) {
  for (const size_t id : more) {
    if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
  }
}

/// The states are the standing, and then its windows.
Selection placeItems(const Rounds& rounds, const States& states) {
  std::vector<Ids> orders;
  Standing standing(states.front());
  for (size_t i = 1; i < states.size(); ++i) {
    orders.push_back(consensusOf(states[i]));
    if (orders.back().empty()) continue;
    addOnce(standing.tied, disputedIn(states[i], 1));
    if (followsOrderShown(states[i])) addOnce(standing.copied, orders.back());
    const Agreement agreement = agreementIn(states[i]);
    standing.samePairs += agreement.same;
    standing.pairs += agreement.pairs;
  }
  return {{rounds.advance(standing, orders).toState()}};
}

/// A string is named by its start, and a row by what the model saw of it.
std::string named(const Ids& places, const Items& items, const Value& given) {
  std::vector<std::string> shown(given.items().size());
  for (size_t id = 0; id < items.texts.size(); ++id) {
    for (const size_t place : items.copies[id]) shown[place] = excerpt(unescapeTags(items.texts[id]), 40);
  }
  std::vector<std::string> names;
  for (const size_t place : places) {
    const Value& item = given.items()[place];
    const std::string name = item.isString() ? excerpt(item.text(), 40) : shown[place];
    names.push_back(item.isObject() && name.empty() ? "row " + std::to_string(place + 1) : "\"" + name + "\"");
  }
  return listed(names);
}

Conclusion conclude(const Items& items, const Value& given, size_t top, const Standing& standing) {
  const auto addCopies = [&](Ids& places, const Ids& ids) {
    for (const size_t id : ids) places.insert(places.end(), items.copies.at(id).begin(), items.copies.at(id).end());
  };
  Ids order;
  Ids unranked;
  addCopies(unranked, standing.unranked);
  for (const Ids& group : standing.groups) {
    addCopies(order, group);
    if (group.size() > 1) addCopies(unranked, group);
  }
  order.insert(order.end(), items.blank.begin(), items.blank.end());
  order.resize(std::min(order.size(), top));
  unranked = sortedBy(unranked, std::less<size_t>());

  Ids tied;
  addCopies(tied, standing.tied);
  std::erase_if(tied, [&](size_t place) { return std::ranges::find(order, place) == order.end(); });
  tied = sortedBy(tied, std::less<size_t>());

  Value::Array answer;
  for (const size_t place : order) answer.push_back(given.items()[place]);
  Notes notes;
  if (!unranked.empty()) {
    notes.push_back({"not_ranked", "No usable reply ranked " + counted(unranked.size(), "item") +
                                       ", whose place is only a guess: " + named(unranked, items, given) + "."});
  }
  if (!items.blank.empty()) {
    notes.push_back({"blank_item", "There was nothing to show the model of " + counted(items.blank.size(), "row") +
                                       ", whose place is therefore last: " + named(items.blank, items, given) + "."});
    unranked.insert(unranked.end(), items.blank.begin(), items.blank.end());
    unranked = sortedBy(unranked, std::less<size_t>());
  }
  if (!tied.empty()) {
    notes.push_back({"tied", "The model's choice changed with the order in which it saw " +
                                 counted(tied.size(), "item") + ": " + named(tied, items, given) + "."});
  }
  // Replies that ignore the items agree on half of the pairs, and on none if they go by the place in the prompt.
  constexpr double kLeastAgreement = 0.6;
  const bool isGuesswork = standing.pairs > 0 && standing.samePairs < kLeastAgreement * standing.pairs;
  Ids copied;
  addCopies(copied, standing.copied);
  if (!copied.empty()) {
    notes.push_back({"order_followed", "The replies only followed the order in which they were shown " +
                                           counted(copied.size(), "item") + ", whose place is therefore a guess: " +
                                           named(sortedBy(copied, std::less<size_t>()), items, given) + "."});
  } else if (isGuesswork) {
    const auto percent = static_cast<int>(std::clamp(100 * standing.samePairs / standing.pairs, 0.0, 100.0));
    notes.push_back({"replies_disagree",
                     "Shown the same items in other orders, the model kept its choice between two of them only " +
                         std::to_string(percent) +
                         "% of the time. Guessing keeps it half of the time, so the order cannot be trusted."});
  }
  if (!items.shortened.empty()) {
    notes.push_back({"item_shortened", "To fit options.contextTokens, the model saw only the start of " +
                                           counted(items.shortened.size(), "item") + ": " +
                                           named(items.shortened, items, given) + "."});
  }
  return {std::move(answer),
          Value::object({{"indices", toValue(order)}, {"unranked", toValue(unranked)}, {"tied", toValue(tied)}}),
          std::move(notes), unranked.empty() && copied.empty() && !isGuesswork};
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

Task planRankingOf(const Problem& problem, const std::shared_ptr<const Items>& items) {
  const bool isAuto = problem.method.text() == "auto";
  const size_t top = std::min(kMostItems, problem.input["top"].orElse(kMostItems).integer(1, kAnyCount));
  const size_t orders = isAuto ? std::min(kMostOrders, problem.mostSamples) : 1;
  const Rounds rounds{items->windowSize, top};
  Standing start;
  start.groups = {firstIds(items->texts.size())};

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
  task.selectors["place"] = [rounds](const States& states) { return placeItems(rounds, states); };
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
  task.conclude = [items, given = problem.input["items"].value(), top, start](const States& states) {
    return conclude(*items, given, top,
                    states.empty() || !states.front().has("groups") ? start : Standing(states.front()));
  };
  return task;
}

}  // namespace thoughtgraph
