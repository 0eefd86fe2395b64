#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace thoughtgraph::prose {

/// Unlike std::hash, the same natively and in WebAssembly.
using Hash = uint64_t;

constexpr Hash mixed(Hash hash, uint64_t more) {
  hash = ((hash ^ 0x9E3779B97F4A7C15ULL) * 0xBF58476D1CE4E5B9ULL) + more;
  hash = (hash ^ (hash >> 31)) * 0x94D049BB133111EBULL;
  return hash ^ (hash >> 29);
}

constexpr Hash hashOf(std::string_view text) {
  Hash hash = 0xCBF29CE484222325ULL;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3ULL;
  return hash;
}

/// The one kind of hash table for words and clauses, since each kind adds to the size of the module.
using Table = std::unordered_map<Hash, size_t>;

inline constexpr size_t kNone = SIZE_MAX;

}  // namespace thoughtgraph::prose
