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
/// By how many bytes slips may move an anchor.
constexpr size_t kMostDrift = 10;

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

/// The words of the text at which a match may start, in order.
std::vector<uint32_t> startsOf(const Source& source, const Words& quote, Range range, bool allowsSlips) {
  const Words& words = source.words;
  std::vector<uint32_t> starts;
  std::vector<Anchor> anchors = allowsSlips ? anchorsOf(source, quote, range) : std::vector<Anchor>();
  for (size_t used = 0; !anchors.empty() && (used < kLeastAnchors || starts.size() < kFewStarts);) {
    const auto rarest =
        std::ranges::min_element(anchors, {}, [](const Anchor& anchor) { return anchor.places.size(); });
    const size_t before = starts.size();
    size_t word = 0;
    for (const uint32_t place : rarest->places) {
      const size_t at = words[place].keyStart;
      if (!words.key().substr(at).starts_with(rarest->spelling)) continue;
      const size_t drift = rarest->offset == 0 ? 0 : kMostDrift;
      word = std::max(word, words.wordFrom(at - std::min(at, rarest->offset + drift)));
      for (; word <= place && words[word].keyStart + rarest->offset <= at + drift; ++word)
        starts.push_back(static_cast<uint32_t>(word));
    }
    if (starts.size() > before) ++used;
    anchors.erase(rarest);
  }
  // Words that the quote leaves out move the anchors by any distance, and a slip may spoil all those of a short quote.
  if (words.hasOptional() || anchors.empty()) {
    const std::string_view first = quote.spelling(range.first);
    for (const uint32_t place : source.index.placesOfWord(first)) {
      if (words.spelling(place) == first) starts.push_back(place);
    }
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
  for (const size_t first : startsOf(source, quote, range, aligner.mostSlips() > 0)) {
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
