#include <algorithm>
#include <cstdint>

#include "aligner.h"
#include "search.h"

namespace thoughtgraph::quotes {
namespace {

/// How many of the quote's first words are looked up.
constexpr size_t kMostAnchors = 12;
/// The rarest anchors are used: so many, and more while they give few starts.
constexpr size_t kLeastAnchors = 4;
constexpr size_t kFewStarts = 100;
constexpr size_t kManyStarts = 100'000;
/// By how many bytes slips may move an anchor.
constexpr size_t kMostDrift = 10;
/// A quote of fewer bytes may have a slip in each of its anchors.
constexpr size_t kShortQuote = 40;

/// A word of the quote, and where the text may have it.
struct Anchor {
  size_t offset;  ///< in the quote's key
  std::string_view spelling;
  WordIndex::Places places;
};

std::vector<Anchor> anchorsOf(const Source& source, const Words& quote, Range range) {
  std::vector<Anchor> anchors;
  for (size_t i = range.first; i < std::min(range.last, range.first + kMostAnchors); ++i) {
    const size_t offset = quote.key({range.first, i}).size();
    const std::string_view phrase = quote.key({i, range.last}).substr(0, WordIndex::kPhraseSize);
    if (phrase.size() == WordIndex::kPhraseSize)
      anchors.push_back({offset, phrase, source.index.placesOfPhrase(phrase)});
  }
  return anchors;
}

std::vector<uint32_t> startsOfFirstWord(const Source& source, const Words& quote, Range range) {
  const WordIndex::Places places = source.index.placesOfWord(quote.spelling(range.first));
  return {places.begin(), places.end()};
}

/// Adds the words that lie about `offset` bytes before a word, with or without those that a quote may leave out.
void addStartsBefore(const Words& words, size_t place, size_t offset, std::vector<uint32_t>& starts) {
  constexpr size_t kMostWords = 100;
  const size_t drift = offset == 0 ? 0 : kMostDrift;
  const auto isNear = [&](size_t distance) { return distance + drift >= offset && distance <= offset + drift; };
  size_t needed = 0;
  for (size_t word = place; needed <= offset + drift; --word) {
    if (isNear(needed) || isNear(words.key({word, place}).size())) starts.push_back(static_cast<uint32_t>(word));
    if (word == 0 || place - word == kMostWords) break;
    if (!words[word - 1].isOptional) needed += words.spelling(word - 1).size();
  }
}

/// The words of the text at which a match may start, in order.
std::vector<uint32_t> startsOf(const Source& source, const Words& quote, Range range) {
  const Words& words = source.words;
  std::vector<uint32_t> starts;
  std::vector<Anchor> anchors = anchorsOf(source, quote, range);
  for (size_t used = 0; !anchors.empty() && (used < kLeastAnchors || starts.size() < kFewStarts);) {
    const auto rarest =
        std::ranges::min_element(anchors, {}, [](const Anchor& anchor) { return anchor.places.size(); });
    const size_t before = starts.size();
    // Where even the rarest phrase is that common, the text only repeats itself.
    if (before + rarest->places.size() > (words.size() / 4) + kManyStarts)
      return startsOfFirstWord(source, quote, range);
    for (const uint32_t place : rarest->places) {
      if (words.key({place, words.size()}).starts_with(rarest->spelling))
        addStartsBefore(words, place, rarest->offset, starts);
    }
    if (starts.size() > before) ++used;
    anchors.erase(rarest);
  }
  if (anchors.empty() && quote.key(range).size() < kShortQuote) {
    for (const uint32_t start : startsOfFirstWord(source, quote, range)) starts.push_back(start);
  }
  std::ranges::sort(starts);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());
  return starts;
}

}  // namespace

std::vector<Match> nearMatchesOf(const Source& source, const Words& quote, Range range) {
  Aligner aligner(source, quote, range);
  if (aligner.mostSlips() == 0 && !source.words.hasOptional()) return {};
  std::vector<Match> matches;
  for (const size_t first : startsOf(source, quote, range)) {
    // Only a start at the next word can do better than the match that it lies in.
    const bool overlaps = !matches.empty() && first < matches.back().words.last;
    if (overlaps && first > matches.back().words.first + 1) continue;
    const std::optional<Match> match = aligner.matchAt(first);
    if (aligner.isSpent()) return {};
    if (!match) continue;
    if (!matches.empty() && match->slips < matches.back().slips) matches.clear();
    if (matches.empty() || (!overlaps && match->slips == matches.back().slips)) matches.push_back(*match);
  }
  return matches;
}

}  // namespace thoughtgraph::quotes
