#pragma once

#include <vector>

#include "../../core/task.h"
#include "ids.h"

/// How one window, a set of items that fits in a prompt, is ranked. Models favour some places in a prompt, so they
/// see the items in one order and in its reverse.
///
/// A window's state: `window` (its number in the round), `ids`, and once asked `asked` (how many orders) and `votes`
/// (each usable reply, as ids) and `copied` and `reversed` (how many of those only kept or reversed the order shown).
/// An order's state: `ids`, and with a reply `current`, their places in it from 1, best first.
namespace thoughtgraph::ranking {

/// A lead of this many votes settles a pair.
inline constexpr int kClearLead = 2;

/// The votes on any two of a window's items, which are named by their places in it.
class Margins {
 public:
  explicit Margins(const State& window);

  /// How many more votes put the first above the second.
  int of(size_t a, size_t b) const;
  int votesOn(size_t a, size_t b) const;
  /// Whether the first has a clear lead, or the only vote.
  bool beats(size_t a, size_t b) const;

  Ids ids;

 private:
  std::vector<Ids> ranks_;
};

/// The ids shuffled, and if `count` is 2 also in reverse.
States ordersOf(Ids ids, size_t count, size_t seed);

/// The orders in which to show the window next, of `most` in all.
Selection nextOrders(const State& window, size_t most);

/// The window with one more vote. The order may hold other items too, which are left out.
State withVote(const State& window, const State& order);

/// The window, which is the first state, with the votes of the orders that follow it.
Selection tally(const States& states, size_t most);

/// The ids of each pair in which neither item leads by `lead` votes.
Ids disputedIn(const State& window, int lead = kClearLead);

/// Whether nothing is disputed, or `most` orders have been asked for.
bool isSettled(const State& window, size_t most);

/// Whether every reply kept the order shown, or every one reversed it, in a window too large for that to be chance or a
/// tie of a few items.
bool followsOrderShown(const State& window);

/// Summed over the pairs of items that two replies or more have ranked: the chance that two of those agree on the pair.
struct Agreement {
  double same = 0;
  double pairs = 0;

  void add(const Agreement& more) {
    same += more.same;
    pairs += more.pairs;
  }
};

/// Adds each pair of the window to `all`, and to its two ids in `byItem` unless that is empty.
void addAgreement(const State& window, Agreement& all, std::vector<Agreement>& byItem);

/// The window's ids by how many others each beats in most votes. Empty without a vote.
Ids consensusOf(const State& window);

}  // namespace thoughtgraph::ranking
