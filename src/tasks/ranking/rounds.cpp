#include "rounds.h"

#include <algorithm>

#include "../../core/random.h"

namespace thoughtgraph::ranking {
namespace {

void dealAroundPivots(Ids group, size_t windowSize, const Standing& standing, Cut& cut, std::vector<Ids>& windows) {
  const bool isGuessed = standing.round > 0;
  if (!isGuessed && standing.shufflesInput) Random(group.size()).shuffle(group);
  // When only a few are wanted, what counts is to rule out the rest cheaply: few pivots, and near the front.
  const size_t front = std::max(4 * cut.wanted, windowSize);
  const bool wantsFew = front < group.size();
  const size_t fewest = std::max<size_t>(1, windowSize / (wantsFew ? 6 : 3));
  const size_t count = (group.size() - fewest + (windowSize - fewest) - 1) / (windowSize - fewest);
  // Room that is left over in that many windows goes to more pivots.
  const size_t pivots = ((count * windowSize) - group.size()) / (count - 1);
  const size_t range = wantsFew && isGuessed ? front : group.size();
  for (size_t i = 1; i <= pivots; ++i) cut.pivots.push_back(group[i * range / (pivots + 1)]);

  for (size_t i = 0; i < count; ++i) {
    cut.windows.push_back(windows.size());
    windows.push_back(cut.pivots);
  }
  size_t dealt = 0;
  for (const size_t id : group) {
    if (!holds(cut.pivots, id)) windows[cut.windows[dealt++ % count]].push_back(id);
  }
}

/// The groups between the pivots, and the pivots themselves, in order.
std::vector<Ids> partition(const Cut& cut, const std::vector<Ids>& orders, const Ids& spared) {
  std::vector<double> guess(kMostItems + 1);
  std::vector<Ids> between(cut.pivots.size() + 1);
  for (const size_t window : cut.windows) {
    const Ids& order = orders.at(window);
    size_t passed = 0;
    size_t start = 0;
    for (size_t end = 0; end <= order.size(); ++end) {
      if (end < order.size() && !holds(cut.pivots, order[end])) continue;
      for (size_t at = start; at < end; ++at) {
        // An item that enough others beat in its own window is out.
        if (at >= cut.wanted && !holds(spared, order[at])) continue;
        between.at(passed).push_back(order[at]);
        guess[order[at]] = static_cast<double>(at - start + 1) / static_cast<double>(end - start + 1);
      }
      if (end < order.size()) guess[order[end]] += static_cast<double>(passed++);
      start = end + 1;
    }
  }
  const Ids pivots = sortedByKey(cut.pivots, guess);
  std::vector<Ids> groups;
  for (size_t i = 0; i < between.size(); ++i) {
    if (!between[i].empty()) groups.push_back(sortedByKey(between[i], guess));
    if (i < pivots.size()) groups.push_back({pivots[i]});
  }
  return groups;
}

}  // namespace

// A group of one, which most are in the end, is written as its id.
Standing::Standing(const State& state)
    : unranked(idsIn(state["unranked"])),
      tied(idsIn(state["tied"])),
      copied(idsIn(state["copied"])),
      round(idsIn(Value::array({state["round"]})).front()),
      shufflesInput(state["shufflesInput"] == Value(true)),
      agreement{state["samePairs"].number(), state["pairs"].number()} {
  for (const Value& item : state["byItem"].items()) {
    if (item.items().size() == 2) byItem.push_back({item.items()[0].number(), item.items()[1].number()});
  }
  for (const Value& group : state["groups"].items())
    groups.push_back(idsIn(group.isArray() ? group : Value::array({group})));
}

State Standing::toState() const {
  Value::Array all;
  for (const Ids& group : groups) all.push_back(group.size() == 1 ? Value(group.front()) : toValue(group));
  Value::Array each;
  for (const Agreement& item : byItem) each.push_back(Value::array({item.same, item.pairs}));
  const State state = Value::object({{"round", round},
                                     {"shufflesInput", shufflesInput},
                                     {"groups", std::move(all)},
                                     {"unranked", toValue(unranked)},
                                     {"tied", toValue(tied)},
                                     {"copied", toValue(copied)},
                                     {"samePairs", agreement.same},
                                     {"pairs", agreement.pairs}});
  return each.empty() ? state : state.with({{"byItem", std::move(each)}});
}

size_t Standing::open() const {
  size_t count = 0;
  for (const Ids& group : groups) count += group.size() > 1 ? group.size() : 0;
  return count;
}

Deal Rounds::deal(const Standing& standing) const {
  Deal deal;
  Ids shared;
  size_t above = 0;
  for (const Ids& group : standing.groups) {
    Cut& cut = deal.cuts.emplace_back();
    cut.wanted = top - std::min(above, top);
    above += group.size();
    if (group.size() > windowSize) {
      dealAroundPivots(group, windowSize, standing, cut, deal.windows);
    } else if (group.size() > 1) {
      const auto hasRoom = [&](size_t at) { return deal.windows[at].size() + group.size() <= windowSize; };
      auto place = std::ranges::find_if(shared, hasRoom);
      if (place == shared.end()) {
        place = shared.insert(place, deal.windows.size());
        deal.windows.emplace_back();
      }
      cut.windows.push_back(*place);
      deal.windows[*place].insert(deal.windows[*place].end(), group.begin(), group.end());
    }
  }
  return deal;
}

Standing Rounds::advance(const Standing& standing, const std::vector<Ids>& orders, const Ids& spared) const {
  const Deal dealt = deal(standing);
  Standing next = standing;
  next.groups.clear();
  ++next.round;
  size_t placed = 0;
  const auto place = [&](const Ids& group) {
    if (placed < top) next.groups.push_back(group);
    placed += group.size();
  };

  for (size_t i = 0; i < standing.groups.size(); ++i) {
    const Ids& group = standing.groups[i];
    const Cut& cut = dealt.cuts[i];
    if (cut.windows.empty()) {
      place(group);
      continue;
    }
    std::vector<bool> isRanked(kMostItems + 1);
    for (const size_t window : cut.windows) {
      for (const size_t id : orders.at(window)) isRanked[id] = true;
    }
    if (cut.pivots.empty()) {
      for (const size_t id : orders.at(cut.windows.front())) {
        if (holds(group, id)) place({id});
      }
    } else if (isRanked[cut.pivots.front()]) {
      for (const Ids& part : partition(cut, orders, spared)) place(part);
    }
    for (const size_t id : group) {
      if (isRanked[id]) continue;
      place({id});
      next.unranked.push_back(id);
    }
  }
  return next;
}

}  // namespace thoughtgraph::ranking
