#include <algorithm>

#include "chain.h"
#include "pairing.h"

namespace thoughtgraph::changes {
namespace {

/// Up to this many lines a side, each is compared with each.
constexpr size_t kFewLines = 24;
/// Features are hashes, so the lowest few are a fair sample, and two lines that are alike share some (MinHash).
constexpr size_t kSample = 16;
constexpr size_t kMostRounds = 4;

size_t sharedBy(const Line& a, const Line& b) {
  const bool isFirstShorter = a.features.size() < b.features.size();
  const std::vector<uint32_t>& longer = (isFirstShorter ? b : a).features;
  size_t shared = 0;
  for (const uint32_t feature : (isFirstShorter ? a : b).features)
    shared += std::ranges::binary_search(longer, feature) ? 1 : 0;
  return shared;
}

bool isMostlyIn(const Line& part, const Line& whole) {
  return !part.isRow && !whole.isRow && 10 * sharedBy(part, whole) >= 7 * part.features.size();
}

/// What it is worth to pair two lines, or 0 if one is no version of the other.
size_t worthOf(const Line& a, const Line& b, size_t leastPercent) {
  if (a.isRow != b.isRow) return 0;
  const size_t both = a.features.size() + b.features.size();
  if (a.key == b.key) return (50 * both) + 1;
  const size_t shared = sharedBy(a, b);
  const size_t percent = 200 * shared / both;
  const bool hasGrown = shared >= 6 && 10 * shared >= 7 * std::min(a.features.size(), b.features.size());
  return percent >= leastPercent || hasGrown ? shared * std::max<size_t>(percent, 1) : 0;
}

std::vector<Posting> samplesOf(const Version& version, Span lines) {
  std::vector<Posting> postings;
  for (size_t i = lines.start; i < lines.end; ++i) {
    const Line& line = version.lines[i];
    postings.push_back(postingOf(line.key, i));
    for (size_t k = 0; k < std::min(kSample, line.features.size()); ++k)
      postings.push_back(postingOf(line.features[k], i));
  }
  return postings;
}

class LinePairing {
 public:
  LinePairing(const Version& before, const Version& after) : before_(before), after_(after) {}

  std::vector<Pair> all() {
    pair({0, before_.lines.size()}, {0, after_.lines.size()}, kMostRounds);
    for (size_t i = 0; i < pairs_.size(); ++i) {
      const Pair core = pairs_[i];
      takeInNeighbours(i, &Pair::before, before_, after_.lines[core.after.start]);
      takeInNeighbours(i, &Pair::after, after_, before_.lines[core.before.start]);
    }
    return std::move(pairs_);
  }

 private:
  void add(size_t a, size_t b) { pairs_.push_back({{a, a + 1}, {b, b + 1}}); }
  bool areEqual(size_t a, size_t b) const { return before_.lines[a].key == after_.lines[b].key; }

  void pair(Span a, Span b, size_t rounds) {
    while (a.size() > 0 && b.size() > 0 && areEqual(a.start, b.start)) add(a.start++, b.start++);
    size_t equalAtEnd = 0;
    for (; a.size() > 0 && b.size() > 0 && areEqual(a.end - 1, b.end - 1); --a.end, --b.end) ++equalAtEnd;
    if (a.size() == 1 && b.size() == 1) {
      // One took the other's place, however little they share.
      if (before_.lines[a.start].isRow == after_.lines[b.start].isRow) add(a.start, b.start);
    } else if (a.size() > 0 && b.size() > 0 && rounds > 0) {
      const std::vector<Match> chain = heaviestChain(candidates(a, b));
      for (const Match& match : chain) {
        pair({a.start, match.before}, {b.start, match.after}, rounds - 1);
        add(match.before, match.after);
        a.start = match.before + 1;
        b.start = match.after + 1;
      }
      if (!chain.empty()) pair(a, b, rounds - 1);
    }
    for (size_t i = 0; i < equalAtEnd; ++i) add(a.end + i, b.end + i);
  }

  std::vector<Match> candidates(Span a, Span b) const {
    std::vector<Match> matches;
    // Among very few lines, position is good evidence, so less similarity is required.
    const size_t leastPercent = a.size() + b.size() <= 6 ? 18 : 30;
    const auto consider = [&](size_t i, size_t j) {
      const size_t worth = worthOf(before_.lines[i], after_.lines[j], leastPercent);
      if (worth > 0) matches.push_back({i, j, worth});
    };
    // A sample of one very long line would miss the many short ones that it was split into.
    if (std::max(a.size(), b.size()) <= kFewLines || std::min(a.size(), b.size()) <= 3) {
      for (size_t i = a.start; i < a.end; ++i) {
        for (size_t j = b.end; j > b.start; --j) consider(i, j - 1);
      }
      return matches;
    }
    for (const Match& match : matchesByKey(samplesOf(before_, a), samplesOf(after_, b))) {
      if (match.weight > 1 || before_.lines[match.before].features.size() < kSample)
        consider(match.before, match.after);
    }
    return matches;
  }

  /// Widens one side of a pair over the unpaired lines beside it that the other side's line holds.
  void takeInNeighbours(size_t index, Span Pair::* side, const Version& version, const Line& other) {
    Span& lines = pairs_[index].*side;
    if (version.lines[lines.start].key == other.key) return;
    const size_t least = index > 0 ? (pairs_[index - 1].*side).end : 0;
    const size_t most = index + 1 < pairs_.size() ? (pairs_[index + 1].*side).start : version.lines.size();
    while (lines.start > least && isMostlyIn(version.lines[lines.start - 1], other)) --lines.start;
    while (lines.end < most && isMostlyIn(version.lines[lines.end], other)) ++lines.end;
  }

  const Version& before_;
  const Version& after_;
  std::vector<Pair> pairs_;
};

}  // namespace

std::vector<Pair> pairedLines(const Version& before, const Version& after) { return LinePairing(before, after).all(); }

}  // namespace thoughtgraph::changes
