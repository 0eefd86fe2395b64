#include <algorithm>
#include <cstdint>

#include "edges.h"
#include "search.h"

namespace thoughtgraph::quotes {
namespace {

/// The words at which the key starts, by Knuth, Morris and Pratt's search, which is linear however the text repeats.
std::vector<uint32_t> startsByScan(const Words& words, std::string_view key) {
  std::vector<uint32_t> borders(key.size());
  const auto extended = [&](uint32_t size, char next) {
    while (size > 0 && (size == key.size() || key[size] != next)) size = borders[size - 1];
    return key[size] == next ? size + 1 : size;
  };
  for (size_t i = 1; i < key.size(); ++i) borders[i] = extended(borders[i - 1], key[i]);

  std::vector<uint32_t> starts;
  const std::string_view text = words.key();
  uint32_t size = 0;
  uint32_t word = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    size = extended(size, text[at]);
    if (size < key.size()) continue;
    while (words[word].keyStart < at + 1 - size) ++word;
    if (words[word].keyStart == at + 1 - size) starts.push_back(word);
  }
  return starts;
}

std::vector<uint32_t> startsOf(const Source& source, std::string_view key) {
  const Words& words = source.words;
  std::vector<uint32_t> starts;
  const auto keep = [&](uint32_t word) {
    if (words.key().substr(words[word].keyStart).starts_with(key)) starts.push_back(word);
  };
  if (key.size() < WordIndex::kPhraseSize) {
    // The text may part the words otherwise than the quote does.
    for (size_t size = 1; size <= key.size(); ++size) {
      for (const uint32_t word : source.index.placesOfWord(key.substr(0, size))) {
        if (words.spelling(word).size() == size) keep(word);
      }
    }
    std::ranges::sort(starts);
    return starts;
  }
  constexpr uint64_t kMostPasses = 16;
  const WordIndex::Places places = source.index.placesOfPhrase(key);
  if (uint64_t{places.size()} * key.size() > kMostPasses * words.key().size()) return startsByScan(words, key);
  for (const uint32_t word : places) keep(word);
  return starts;
}

}  // namespace

std::vector<Match> exactMatchesOf(const Source& source, std::string_view key) {
  const Words& words = source.words;
  std::vector<Match> matches;
  size_t last = 0;
  for (const size_t first : startsOf(source, key)) {
    if (!matches.empty() && first < matches.back().words.last) continue;
    const size_t end = words[first].keyStart + key.size();
    // The ends come in order, so no word is passed twice.
    last = std::max(last, first);
    while (words[last].keyStart < end) ++last;
    if (words[last].keyStart == end && isWhole(words, {first, last})) matches.push_back({{first, last}});
  }
  return matches;
}

}  // namespace thoughtgraph::quotes
