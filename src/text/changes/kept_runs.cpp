#include <algorithm>

#include "../prose/hash.h"
#include "chain.h"
#include "pairing.h"

namespace thoughtgraph::changes {
namespace {

/// Up to this many tokens a side, each is compared with each.
constexpr size_t kFewTokens = 160;
constexpr size_t kMostRounds = 4;
/// A longer run is worth showing as kept, whatever was rewritten around it.
constexpr size_t kMostStrayWords = 3;

/// Each three tokens in a row.
std::vector<Posting> phrasesOf(const std::vector<Token>& tokens, Span range) {
  std::vector<Posting> postings;
  for (size_t i = range.start; i + 2 < range.end; ++i) {
    const prose::Hash key = prose::mixed(prose::mixed(tokens[i].key, tokens[i + 1].key), tokens[i + 2].key);
    postings.push_back(postingOf(static_cast<uint32_t>(key), i));
  }
  return postings;
}

size_t wordsIn(const std::vector<Token>& tokens, Span range) {
  size_t words = 0;
  for (size_t i = range.start; i < range.end; ++i) words += tokens[i].isWord ? 1 : 0;
  return words;
}

class TokenMatching {
 public:
  TokenMatching(const Version& before, const Version& after) : before_(before.tokens), after_(after.tokens) {}

  std::vector<Pair> runsIn(Pair ranges) {
    match(ranges.before, ranges.after, kMostRounds);
    return std::move(runs_);
  }

 private:
  bool areEqual(size_t a, size_t b) const { return before_[a].key == after_[b].key; }

  void add(size_t a, size_t b) {
    if (runs_.empty() || runs_.back().before.end != a || runs_.back().after.end != b) runs_.push_back({{a, a}, {b, b}});
    ++runs_.back().before.end;
    ++runs_.back().after.end;
  }

  void match(Span a, Span b, size_t rounds) {
    while (a.size() > 0 && b.size() > 0 && areEqual(a.start, b.start)) add(a.start++, b.start++);
    size_t equalAtEnd = 0;
    for (; a.size() > 0 && b.size() > 0 && areEqual(a.end - 1, b.end - 1); --a.end, --b.end) ++equalAtEnd;
    if (a.size() > 0 && b.size() > 0) {
      if (uint64_t{a.size()} * b.size() <= kFewTokens * kFewTokens) {
        matchClosely(a, b);
      } else if (rounds > 0) {
        matchByPhrases(a, b, rounds);
      }
    }
    for (size_t i = 0; i < equalAtEnd; ++i) add(a.end + i, b.end + i);
  }

  void matchByPhrases(Span a, Span b, size_t rounds) {
    const std::vector<Match> chain = heaviestChain(matchesByKey(phrasesOf(before_, a), phrasesOf(after_, b)));
    for (const Match& anchor : chain) {
      match({a.start, anchor.before}, {b.start, anchor.after}, rounds - 1);
      add(anchor.before, anchor.after);
      a.start = anchor.before + 1;
      b.start = anchor.after + 1;
    }
    if (!chain.empty()) match(a, b, rounds - 1);
  }

  /// The longest common subsequence, less a cost for each run, so that a few long runs beat many short ones.
  void matchClosely(Span a, Span b) {
    constexpr int kWord = 4;
    constexpr int kMark = 1;
    constexpr int kRun = 3;
    // The best score from a place on: within a run that is paid for, and outside one.
    const size_t width = b.size() + 1;
    std::vector<int> inside((a.size() + 1) * width);
    std::vector<int> outside(inside.size());
    for (size_t i = a.size(); i-- > 0;) {
      const int worth = before_[a.start + i].isWord ? kWord : kMark;
      for (size_t j = b.size(); j-- > 0;) {
        const size_t at = (i * width) + j;
        const int matched = areEqual(a.start + i, b.start + j) ? worth + inside[at + width + 1] : 0;
        outside[at] = std::max({outside[at + 1], outside[at + width], matched - kRun});
        inside[at] = std::max(outside[at], matched);
      }
    }
    bool isInRun = false;
    for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
      const size_t at = (i * width) + j;
      const int skipped = std::max(outside[at + 1], outside[at + width]);
      isInRun = (isInRun ? inside[at] : outside[at]) > skipped;
      if (isInRun) {
        add(a.start + i++, b.start + j++);
      } else if (outside[at + width] == skipped) {
        ++i;
      } else {
        ++j;
      }
    }
  }

  const std::vector<Token>& before_;
  const std::vector<Token>& after_;
  std::vector<Pair> runs_;
};

}  // namespace

std::vector<Pair> keptRuns(const Version& before, const Version& after, Pair ranges) {
  std::vector<Pair> runs = TokenMatching(before, after).runsIn(ranges);
  const Pair end{{ranges.before.end, ranges.before.end}, {ranges.after.end, ranges.after.end}};
  runs.push_back(end);
  std::vector<Pair> kept{{{ranges.before.start, ranges.before.start}, {ranges.after.start, ranges.after.start}}};
  // A few words that a rewritten passage happens to share with the old one are easier to read as part of the change.
  const auto isStray = [&](const Pair& previous, const Pair& run, const Pair& next) {
    if (run.before.size() > 3 * kMostStrayWords) return false;
    const size_t words = wordsIn(before.tokens, run.before);
    const size_t removedFirst = run.before.start - previous.before.end;
    const size_t addedFirst = run.after.start - previous.after.end;
    const size_t removedNext = next.before.start - run.before.end;
    const size_t addedNext = next.after.start - run.after.end;
    const size_t first = std::max(removedFirst, addedFirst);
    const size_t second = std::max(removedNext, addedNext);
    const bool isRewritten = removedFirst + removedNext > 0 && addedFirst + addedNext > 0;
    return isRewritten && words <= kMostStrayWords && std::min(first, second) >= std::max<size_t>(words, 1) &&
           first + second > 3 * words;
  };
  for (const Pair& run : runs) {
    while (kept.size() > 1 && isStray(kept[kept.size() - 2], kept.back(), run)) kept.pop_back();
    kept.push_back(run);
  }
  return {kept.begin() + 1, kept.end() - 1};
}

}  // namespace thoughtgraph::changes
