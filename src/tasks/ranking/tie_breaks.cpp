#include "tie_breaks.h"

#include <algorithm>

namespace thoughtgraph::ranking {
namespace {

struct TieBreak {
  Ids ids;
  Ids windows;
};

/// The places of the ties in their list, those nearest to the top first.
Ids byPlace(const Outcome& outcome) {
  Ids placeOf(kMostItems + 1, kMostItems);
  size_t place = 0;
  for (const Ids& group : outcome.next.groups) {
    for (const size_t id : group) placeOf[id] = std::min(place++, kMostItems);
  }
  std::vector<Ids> at(kMostItems + 1);
  for (size_t i = 0; i < outcome.ties.size(); ++i)
    at[std::min(placeOf[outcome.ties[i].first], placeOf[outcome.ties[i].second])].push_back(i);
  Ids order;
  for (const Ids& ties : at) order.insert(order.end(), ties.begin(), ties.end());
  return order;
}

}  // namespace

States tieBreaks(const Rounds& rounds, const Standing& standing, const States& windows, size_t mostOrders) {
  if (windows.empty()) return {};
  // Each window had two replies. One tie-break to three windows adds a third to those, and never more than half.
  const size_t orders = std::min(mostOrders, windows.size());
  const size_t most = std::max<size_t>(1, (windows.size() + 1) / 3);
  std::vector<TieBreak> breaks;
  const auto add = [&](const Ids& ids, size_t window) {
    Ids joined = breaks.empty() ? Ids() : breaks.back().ids;
    addOnce(joined, ids);
    if (!breaks.empty() && joined.size() <= rounds.windowSize) {
      breaks.back().ids = joined;
      addOnce(breaks.back().windows, {window});
    } else if (breaks.size() < most) {
      breaks.push_back({ids, {window}});
    }
  };
  for (size_t window = 0; window < windows.size(); ++window) {
    if (windows[window]["votes"].items().empty()) add(idsIn(windows[window]["ids"]), window);
  }
  const Outcome outcome(rounds, standing, windows);
  // Two guesses at one window can pass for a judgement. A third vote on all of it shows them up.
  constexpr double kDoubtful = 0.75;
  const Agreement& agreement = outcome.next.agreement;
  if (windows.size() == 1 && !outcome.ties.empty() && agreement.same < kDoubtful * agreement.pairs)
    add(idsIn(windows.front()["ids"]), 0);
  for (const size_t place : byPlace(outcome)) {
    const Tie& tie = outcome.ties[place];
    add({tie.first, tie.second}, tie.window);
  }

  States states;
  for (const TieBreak& each : breaks) {
    for (const State& order : ordersOf(each.ids, orders, 2))
      states.push_back(order.with({{"windows", toValue(each.windows)}}));
  }
  return states;
}

States withTieBreaks(const States& states) {
  States windows;
  for (const State& state : states) {
    if (state.has("window")) windows.push_back(state);
    for (const size_t window : idsIn(state["windows"])) windows.at(window) = withVote(windows.at(window), state);
  }
  return windows;
}

}  // namespace thoughtgraph::ranking
