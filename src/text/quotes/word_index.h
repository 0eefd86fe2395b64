#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "words.h"

namespace thoughtgraph::quotes {

/// Says at which words of a text a spelling may stand. The places come in order, with a few wrong ones among them.
class WordIndex {
 public:
  using Places = std::span<const uint32_t>;

  /// The bytes of the key, from the start of a word, by which a phrase is looked up.
  static constexpr size_t kPhraseSize = 8;

  explicit WordIndex(const Words& words);

  Places placesOfWord(std::string_view word) const { return byWord_.placesOf(word); }
  /// `key` has at least `kPhraseSize` bytes.
  Places placesOfPhrase(std::string_view key) const { return byPhrase_.placesOf(key.substr(0, kPhraseSize)); }

 private:
  /// A hash table in two arrays, which takes no allocation for each word.
  class Buckets {
   public:
    Buckets(const Words& words, bool isByPhrase);
    Places placesOf(std::string_view spelling) const;

   private:
    size_t bucketOf(std::string_view spelling) const;

    std::vector<uint32_t> starts_;  ///< of each bucket in `places_`
    std::vector<uint32_t> places_;
  };

  Buckets byWord_;
  Buckets byPhrase_;
};

}  // namespace thoughtgraph::quotes
