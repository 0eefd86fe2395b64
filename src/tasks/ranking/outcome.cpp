#include "outcome.h"

#include <algorithm>
#include <cstdlib>

namespace thoughtgraph::ranking {
namespace {

/// The votes on one group in one window.
struct Ballot {
  size_t window;
  Margins margins;
  /// Places in the window. Those of the pivots are the same in all windows of a group.
  Ids pivots;
  Ids others;

  size_t howManyBeat(const Ids& places, size_t place) const {
    return std::ranges::count_if(places, [&](size_t other) { return margins.beats(other, place); });
  }
};

std::vector<Ballot> ballotsOn(const Ids& group, const Cut& cut, const States& windows) {
  std::vector<Ballot> ballots;
  for (const size_t window : cut.windows) {
    if (windows.at(window)["votes"].items().empty()) continue;
    Ballot ballot{window, Margins(windows[window]), firstIds(cut.pivots.size()), {}};
    if (ballot.margins.ids.size() < cut.pivots.size()) continue;
    for (size_t place = cut.pivots.size(); place < ballot.margins.ids.size(); ++place) {
      if (!cut.pivots.empty() || holds(group, ballot.margins.ids[place])) ballot.others.push_back(place);
    }
    ballots.push_back(std::move(ballot));
  }
  return ballots;
}

/// Marks the ids of those that cannot reach the top, whichever way the ties go.
void ruleOut(const Cut& cut, const std::vector<Ballot>& ballots, std::vector<bool>& isOut) {
  Ids abovePivot;
  for (size_t pivot = 0; pivot < cut.pivots.size(); ++pivot) {
    size_t pivots = kMostItems;
    size_t others = 0;
    for (const Ballot& ballot : ballots) {
      pivots = std::min(pivots, ballot.howManyBeat(ballot.pivots, pivot));
      others += ballot.howManyBeat(ballot.others, pivot);
    }
    abovePivot.push_back(pivots + others);
    isOut[cut.pivots[pivot]] = pivots + others >= cut.wanted;
  }
  for (const Ballot& ballot : ballots) {
    for (const size_t place : ballot.others) {
      size_t above = ballot.howManyBeat(ballot.pivots, place) + ballot.howManyBeat(ballot.others, place);
      size_t levelWith = 0;
      for (const size_t pivot : ballot.pivots) {
        if (ballot.margins.beats(pivot, place)) above = std::max(above, abovePivot[pivot] + 1);
        if (isOut[cut.pivots[pivot]] && !ballot.margins.beats(place, pivot)) ++levelWith;
      }
      // A tie with one pivot that is out may be a slip. With two, the item is no better than they are.
      isOut[ballot.margins.ids[place]] = above >= cut.wanted || levelWith >= 2;
    }
  }
}

void addTies(const std::vector<Ballot>& ballots, const std::vector<bool>& isOut, std::vector<Tie>& ties) {
  const auto add = [&](const Ballot& ballot, size_t a, size_t b, int margin) {
    const Tie tie{ballot.margins.ids[a], ballot.margins.ids[b], ballot.window, ballot.margins.votesOn(a, b) > 1};
    if (std::abs(margin) < kClearLead && !isOut[tie.first] && !isOut[tie.second]) ties.push_back(tie);
  };
  for (const Ballot& ballot : ballots) {
    for (const size_t a : ballot.others) {
      for (const size_t b : ballot.pivots.empty() ? ballot.others : ballot.pivots) {
        if (b < a) add(ballot, a, b, ballot.margins.of(a, b));
      }
    }
  }
  // Every window votes on the order of the pivots.
  for (const size_t a : ballots.front().pivots) {
    for (size_t b = 0; b < a; ++b) {
      int margin = 0;
      for (const Ballot& ballot : ballots) margin += ballot.margins.of(a, b);
      add(ballots.front(), a, b, margin);
    }
  }
}

}  // namespace

Outcome::Outcome(const Rounds& rounds, const Standing& standing, const States& windows) {
  const Deal deal = rounds.deal(standing);
  std::vector<bool> isOut(kMostItems + 1);
  for (size_t group = 0; group < deal.cuts.size(); ++group) {
    const Cut& cut = deal.cuts[group];
    const std::vector<Ballot> ballots = ballotsOn(standing.groups[group], cut, windows);
    if (ballots.empty()) continue;
    if (cut.wanted < standing.groups[group].size()) ruleOut(cut, ballots, isOut);
    addTies(ballots, isOut, ties);
  }

  // A tie with an item that is out needs no tie-break: the other one goes first.
  std::vector<Ids> orders;
  Ids contenders;
  for (const State& window : windows) {
    orders.push_back(sortedBy(consensusOf(window), [&](size_t a, size_t b) { return !isOut[a] && isOut[b]; }));
    for (const size_t id : orders.back()) {
      if (!isOut[id]) contenders.push_back(id);
    }
  }
  next = rounds.advance(standing, orders, contenders);

  for (const Tie& tie : ties) {
    if (tie.isSplit) addOnce(next.tied, {tie.first, tie.second});
  }
  for (size_t window = 0; window < windows.size(); ++window) {
    if (followsOrderShown(windows[window])) addOnce(next.copied, orders[window]);
    addAgreement(windows[window], next.agreement, next.byItem);
  }
}

}  // namespace thoughtgraph::ranking
