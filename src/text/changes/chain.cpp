#include "chain.h"

#include <algorithm>

namespace thoughtgraph::changes {
namespace {

uint32_t highOf(uint64_t bits) { return static_cast<uint32_t>(bits >> 32); }
uint32_t lowOf(uint64_t bits) { return static_cast<uint32_t>(bits); }

size_t endOfKey(const std::vector<Posting>& postings, size_t at, uint32_t key) {
  while (at < postings.size() && highOf(postings[at]) == key) ++at;
  return at;
}

}  // namespace

std::vector<Match> matchesByKey(std::vector<Posting> before, std::vector<Posting> after) {
  std::ranges::sort(before);
  std::ranges::sort(after);
  std::vector<uint64_t> pairs;
  for (size_t first = 0, other = 0; first < before.size();) {
    const uint32_t key = highOf(before[first]);
    while (other < after.size() && highOf(after[other]) < key) ++other;
    const size_t count = endOfKey(before, first, key) - first;
    const size_t otherCount = endOfKey(after, other, key) - other;
    for (size_t rank = 0; rank < count; ++rank) {
      const auto middle = static_cast<size_t>(uint64_t{rank} * otherCount / count);
      for (size_t near = middle - std::min<size_t>(middle, 1); near < std::min(otherCount, middle + 2); ++near)
        pairs.push_back(postingOf(lowOf(before[first + rank]), ~lowOf(after[other + near])));
    }
    first += count;
  }
  std::ranges::sort(pairs);
  std::vector<Match> matches;
  for (size_t i = 0; i < pairs.size(); ++i) {
    if (i > 0 && pairs[i] == pairs[i - 1]) {
      ++matches.back().weight;
    } else {
      matches.push_back({highOf(pairs[i]), ~lowOf(pairs[i])});
    }
  }
  return matches;
}

std::vector<Match> heaviestChain(const std::vector<Match>& matches) {
  if (matches.empty()) return {};
  size_t least = SIZE_MAX;
  size_t most = 0;
  for (const Match& match : matches) {
    least = std::min(least, match.after);
    most = std::max(most, match.after);
  }
  // Matches are numbered from 1 here, and 0 is the empty chain. A Fenwick tree gives the best that ends before a place.
  std::vector<uint64_t> total(matches.size() + 1);
  std::vector<size_t> previous(matches.size() + 1);
  std::vector<size_t> tree(most - least + 2);
  size_t best = 0;
  for (size_t i = 1; i <= matches.size(); ++i) {
    const size_t place = matches[i - 1].after - least;
    for (size_t at = place; at > 0; at &= at - 1) {
      if (total[tree[at]] > total[previous[i]]) previous[i] = tree[at];
    }
    total[i] = total[previous[i]] + matches[i - 1].weight;
    for (size_t at = place + 1; at < tree.size(); at += at & (~at + 1)) {
      if (total[i] > total[tree[at]]) tree[at] = i;
    }
    if (total[i] > total[best]) best = i;
  }
  std::vector<Match> chain;
  for (; best > 0; best = previous[best]) chain.push_back(matches[best - 1]);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace thoughtgraph::changes
