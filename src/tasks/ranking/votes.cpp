#include "votes.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "../../core/random.h"

namespace thoughtgraph::ranking {
namespace {

constexpr size_t kAbsent = SIZE_MAX;

size_t askedOf(const State& window) {
  return static_cast<size_t>(std::clamp<double>(window["asked"].number(), 0, kMostItems));
}

/// An order and its reverse, or one order to make up for a reply that was of no use.
size_t ordersDue(const State& window, size_t most) {
  return window["votes"].items().size() % 2 == 0 && askedOf(window) + 2 <= most ? 2 : 1;
}

}  // namespace

Margins::Margins(const State& window) : ids(idsIn(window["ids"])) {
  for (const Value& vote : window["votes"].items()) {
    const Ids order = idsIn(vote);
    Ids& ranks = ranks_.emplace_back();
    for (const size_t id : ids) {
      const auto found = std::ranges::find(order, id);
      ranks.push_back(found == order.end() ? kAbsent : static_cast<size_t>(found - order.begin()));
    }
  }
}

int Margins::of(size_t a, size_t b) const {
  int margin = 0;
  for (const Ids& ranks : ranks_) {
    if (a != b && ranks[a] != kAbsent && ranks[b] != kAbsent) margin += ranks[a] < ranks[b] ? 1 : -1;
  }
  return margin;
}

int Margins::votesOn(size_t a, size_t b) const {
  return static_cast<int>(
      std::ranges::count_if(ranks_, [&](const Ids& ranks) { return ranks[a] != kAbsent && ranks[b] != kAbsent; }));
}

bool Margins::beats(size_t a, size_t b) const { return of(a, b) >= std::clamp(votesOn(a, b), 1, kClearLead); }

Ids disputedIn(const State& window, int lead) {
  const Margins margins(window);
  Ids disputed;
  for (size_t a = 0; a < margins.ids.size(); ++a) {
    bool isClose = false;
    for (size_t b = 0; b < margins.ids.size(); ++b) isClose |= a != b && std::abs(margins.of(a, b)) < lead;
    if (isClose) disputed.push_back(margins.ids[a]);
  }
  return disputed;
}

bool isSettled(const State& window, size_t most) { return askedOf(window) >= most || disputedIn(window).empty(); }

States ordersOf(Ids ids, size_t count, size_t seed) {
  Random(seed).mix(written(ids)).shuffle(ids);
  States orders;
  for (; count > 0; --count) {
    orders.push_back(Value::object({{"ids", toValue(ids)}}));
    std::ranges::reverse(ids);
  }
  return orders;
}

Selection nextOrders(const State& window, size_t most) {
  return {ordersOf(disputedIn(window), ordersDue(window, most), askedOf(window))};
}

State withVote(const State& window, const State& order) {
  const Ids own = idsIn(window["ids"]);
  Ids shown = idsIn(order["ids"]);
  Ids vote;
  for (const size_t place : idsIn(order["current"])) vote.push_back(shown.at(place - 1));
  for (Ids* ids : {&shown, &vote}) std::erase_if(*ids, [&](size_t id) { return !holds(own, id); });
  Value::Array votes = window["votes"].items();
  votes.push_back(toValue(vote));
  const bool isReversed = std::ranges::equal(vote | std::views::reverse, shown);
  return window.with({{"votes", std::move(votes)},
                      {"copied", window["copied"].number() + (vote == shown ? 1 : 0)},
                      {"reversed", window["reversed"].number() + (isReversed ? 1 : 0)}});
}

Selection tally(const States& states, size_t most) {
  State window = states.front();
  window = window.with({{"asked", askedOf(window) + ordersDue(window, most)}, {"votes", window["votes"].items()}});
  for (size_t i = 1; i < states.size(); ++i) window = withVote(window, states[i]);
  return {{window}};
}

bool followsOrderShown(const State& window) {
  constexpr size_t kFewestItems = 5;
  const auto votes = static_cast<double>(window["votes"].items().size());
  return window["ids"].items().size() >= kFewestItems && votes > 0 &&
         (window["copied"].number() == votes || window["reversed"].number() == votes);
}

void addAgreement(const State& window, Agreement& all, std::vector<Agreement>& byItem) {
  const Margins margins(window);
  for (size_t a = 0; a < margins.ids.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const double votes = margins.votesOn(a, b);
      if (votes < 2) continue;
      const double above = (votes + margins.of(a, b)) / 2;
      const double below = votes - above;
      const Agreement pair{1 - (2 * above * below / (votes * (votes - 1))), 1};
      all.add(pair);
      for (const size_t id : {margins.ids[a], margins.ids[b]}) {
        if (id < byItem.size()) byItem[id].add(pair);
      }
    }
  }
}

Ids consensusOf(const State& window) {
  if (window["votes"].items().empty()) return {};
  const Margins margins(window);
  const size_t count = margins.ids.size();
  std::vector<double> losses(count);
  for (size_t a = 0; a < count; ++a) {
    // Equals fall in an order that is arbitrary but the same in every window. In the window's own order they would
    // all fall behind the last pivot, and each round would place only the pivots.
    losses[a] = static_cast<double>(Random(margins.ids[a]).below(1'000'000)) * 1e-13;
    for (size_t b = 0; b < count; ++b) {
      // The margins themselves only break ties.
      const int margin = margins.of(b, a);
      losses[a] += std::clamp(margin, -1, 1) + (margin * 1e-6);
    }
  }
  Ids order = sortedByKey(firstIds(count), losses);
  for (size_t& place : order) place = margins.ids[place];
  return order;
}

}  // namespace thoughtgraph::ranking
