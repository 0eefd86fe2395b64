#include "likeness.h"

#include <algorithm>
#include <utility>

namespace thoughtgraph::prose {

void makeSet(std::vector<uint32_t>& items) {
  std::sort(items.begin(), items.end());  // NOLINT(modernize-use-ranges): the standard library has this one built
  items.erase(std::ranges::unique(items).begin(), items.end());
}

void makeSet(std::vector<uint64_t>& items) {
  std::sort(items.begin(), items.end());  // NOLINT(modernize-use-ranges)
  items.erase(std::ranges::unique(items).begin(), items.end());
}

std::vector<uint32_t> wordsOf(const Clauses& clauses, Span range) {
  std::vector<uint32_t> words;
  for (size_t i = range.start; i < range.end; ++i) {
    for (const uint32_t word : clauses.wordsOf(i)) words.push_back(word);
  }
  makeSet(words);
  return words;
}

size_t sharedBy(Words a, Words b) {
  size_t shared = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint32_t left = a[i];
    const uint32_t right = b[j];
    shared += left == right ? 1 : 0;
    i += left <= right ? 1 : 0;
    j += right <= left ? 1 : 0;
  }
  return shared;
}

size_t likeness(Words a, Words b) { return a.empty() ? 0 : 200 * sharedBy(a, b) / (a.size() + b.size()); }

Words substitutedIn(Words a, Words b) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a = a.subspan(1);
    b = b.subspan(1);
  }
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a = a.first(a.size() - 1);
    b = b.first(b.size() - 1);
  }
  const bool sharesAny = std::ranges::find_first_of(a, b) != a.end();
  return a.size() <= 2 && !b.empty() && b.size() <= 2 && !sharesAny ? a : Words();
}

Index::Index(std::vector<Words> sets) : sets_(std::move(sets)) {
  for (size_t i = 0; i < sets_.size(); ++i) {
    for (const uint32_t word : sets_[i]) postings_.push_back(paired(word, i));
  }
  makeSet(postings_);
}

std::span<const uint64_t> Index::postingsOf(uint32_t word, size_t limit) const {
  const auto first = std::ranges::lower_bound(postings_, paired(word, 0));
  return {first, std::lower_bound(first, postings_.end(), paired(word, std::min(limit, sets_.size())))};
}

size_t Index::countAbsent(Words words) const {
  return static_cast<size_t>(std::ranges::count_if(words, [this](uint32_t word) { return !has(word); }));
}

std::vector<size_t> Index::nearest(Words words, size_t limit) const {
  constexpr size_t kMostPostings = 128;
  constexpr size_t kMostCompared = 12;
  std::vector<uint64_t> byRarity;
  for (const uint32_t word : words) {
    const auto postings = postingsOf(word, limit);
    if (!postings.empty())
      byRarity.push_back(paired(postings.size(), static_cast<size_t>(postings.data() - postings_.data())));
  }
  makeSet(byRarity);

  // A set's votes: more for each word that it shares, and the more the rarer that word.
  std::vector<uint64_t> votes;
  for (const uint64_t word : byRarity) {
    for (size_t i = 0; i < highOf(word) && votes.size() < kMostPostings; ++i) {
      votes.push_back(
          paired(lowOf(postings_[lowOf(word) + i]), votes.size() + ((1 + (16 / highOf(word))) * kMostPostings)));
    }
  }
  makeSet(votes);
  std::vector<uint64_t> ranked;
  for (size_t i = 0; i < votes.size();) {
    const size_t set = highOf(votes[i]);
    size_t total = 0;
    for (; i < votes.size() && highOf(votes[i]) == set; ++i) total += lowOf(votes[i]) / kMostPostings;
    ranked.push_back(paired(UINT32_MAX - total, set));
  }
  makeSet(ranked);
  ranked.resize(std::min(ranked.size(), kMostCompared));
  for (uint64_t& entry : ranked) entry = paired(100 - likeness(words, sets_[lowOf(entry)]), lowOf(entry));
  makeSet(ranked);
  std::vector<size_t> sets(ranked.size());
  std::ranges::transform(ranked, sets.begin(), lowOf);
  return sets;
}

}  // namespace thoughtgraph::prose
