#include "word_index.h"

#include <bit>

#include "../prose/hash.h"

namespace thoughtgraph::quotes {

WordIndex::WordIndex(const Words& words) : byWord_(words, false), byPhrase_(words, true) {}

WordIndex::Buckets::Buckets(const Words& words, bool isByPhrase)
    : starts_(std::bit_ceil((words.size() / 2) + 1) + 1), places_(words.size()) {
  std::vector<uint32_t> buckets(words.size());
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view spelling =
        isByPhrase ? words.key().substr(words[i].keyStart, kPhraseSize) : words.spelling(i);
    buckets[i] = static_cast<uint32_t>(bucketOf(spelling));
    ++starts_[buckets[i]];
  }
  // Each holds its bucket's end at first, and moves down as the bucket is filled from the back.
  for (size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  for (size_t i = words.size(); i-- > 0;) places_[--starts_[buckets[i]]] = static_cast<uint32_t>(i);
}

WordIndex::Places WordIndex::Buckets::placesOf(std::string_view spelling) const {
  const size_t bucket = bucketOf(spelling);
  return Places(places_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
}

size_t WordIndex::Buckets::bucketOf(std::string_view spelling) const {
  const prose::Hash hash = prose::hashOf(spelling);
  return static_cast<size_t>(hash ^ (hash >> 32)) & (starts_.size() - 2);
}

}  // namespace thoughtgraph::quotes
