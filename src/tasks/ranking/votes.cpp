#include "votes.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "../../core/random.h"

namespace thoughtgraph::ranking {
namespace {

size_t askedOf(const State& window) {
  return static_cast<size_t>(std::clamp<double>(window["asked"].number(), 0, kMostItems));
}

/// An order and its reverse, or one order to make up for a reply that was of no use.
size_t ordersDue(const State& window, size_t most) {
  return window["votes"].items().size() % 2 == 0 && askedOf(window) + 2 <= most ? 2 : 1;
}

/// For any two of a window's items, by their places in it: how many more votes put the first above the second.
class Margins {
 public:
  explicit Margins(const State& window) : ids(idsIn(window["ids"])) {
    for (const Value& vote : window["votes"].items()) {
      const Ids order = idsIn(vote);
      Ids& ranks = ranks_.emplace_back();
      for (const size_t id : ids) {
        const auto found = std::ranges::find(order, id);
        ranks.push_back(found == order.end() ? kAbsent : static_cast<size_t>(found - order.begin()));
      }
    }
  }

  int of(size_t a, size_t b) const {
    int margin = 0;
    for (const Ids& ranks : ranks_) {
      if (a != b && ranks[a] != kAbsent && ranks[b] != kAbsent) margin += ranks[a] < ranks[b] ? 1 : -1;
    }
    return margin;
  }

  double votesOn(size_t a, size_t b) const {
    return static_cast<double>(
        std::ranges::count_if(ranks_, [&](const Ids& ranks) { return ranks[a] != kAbsent && ranks[b] != kAbsent; }));
  }

  Ids ids;

 private:
  static constexpr size_t kAbsent = SIZE_MAX;
  std::vector<Ids> ranks_;
};

}  // namespace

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

Selection nextOrders(const State& window, size_t most) {
  Ids ids = disputedIn(window);
  Random(askedOf(window)).mix(written(ids)).shuffle(ids);
  Selection orders;
  for (size_t left = ordersDue(window, most); left > 0; --left) {
    orders.states.push_back(Value::object({{"ids", toValue(ids)}}));
    std::ranges::reverse(ids);
  }
  return orders;
}

Selection tally(const States& states, size_t most) {
  const State& window = states.front();
  Value::Array votes = window["votes"].items();
  double copied = window["copied"].number();
  double reversed = window["reversed"].number();
  for (size_t i = 1; i < states.size(); ++i) {
    Value::Array vote;
    for (const size_t place : idsIn(states[i]["current"])) vote.push_back(states[i]["ids"].items().at(place - 1));
    copied += vote == states[i]["ids"].items() ? 1 : 0;
    reversed += std::ranges::equal(vote | std::views::reverse, states[i]["ids"].items()) ? 1 : 0;
    votes.emplace_back(std::move(vote));
  }
  return {{window.with({{"asked", askedOf(window) + ordersDue(window, most)},
                        {"votes", std::move(votes)},
                        {"copied", copied},
                        {"reversed", reversed}})}};
}

bool followsOrderShown(const State& window) {
  constexpr size_t kFewestItems = 5;
  const auto votes = static_cast<double>(window["votes"].items().size());
  return window["ids"].items().size() >= kFewestItems && votes > 0 &&
         (window["copied"].number() == votes || window["reversed"].number() == votes);
}

Agreement agreementIn(const State& window) {
  const Margins margins(window);
  Agreement agreement;
  for (size_t a = 0; a < margins.ids.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const double votes = margins.votesOn(a, b);
      if (votes < 2) continue;
      const double above = (votes + margins.of(a, b)) / 2;
      const double below = votes - above;
      agreement.same += 1 - (2 * above * below / (votes * (votes - 1)));
      ++agreement.pairs;
    }
  }
  return agreement;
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
