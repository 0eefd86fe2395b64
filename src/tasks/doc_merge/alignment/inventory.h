#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "../../../text/prose/likeness.h"
#include "../outline.h"

namespace thoughtgraph::merging {

/// The blocks of all the sources in one list, source after source, with what alignment needs to know of each.
class Inventory {
 public:
  struct Entry : blocks::Block {
    size_t source = 0;
    /// The same for blocks that are equal wherever they stand.
    prose::Hash key = 0;
    /// One past its last descendant.
    size_t end = 0;
    bool isTitle = false;
  };

  Inventory(const Sources& sources, size_t mostTokens);

  size_t size() const { return entries_.size(); }
  const Entry& operator[](size_t block) const { return entries_[block]; }
  Span rangeOf(size_t source) const { return {starts_[source], starts_[source + 1]}; }
  std::string_view textOf(size_t block) const;
  std::string_view bodyOf(size_t block) const;
  bool hasChildren(size_t block) const { return entries_[block].end > block + 1; }
  /// The blocks of a range that stand under no other of that range.
  std::vector<size_t> outermostIn(Span range) const;
  /// The bytes of the blocks in a range, but for headings.
  size_t weightOf(Span range) const { return weights_[range.end] - weights_[range.start]; }

  /// The first block of any source that is equal to this one.
  size_t firstCopyOf(size_t block) const { return firstWithKey_.at(entries_[block].key); }
  /// A few blocks of earlier sources that have many of this one's words, the most alike first.
  const std::vector<size_t>& nearest(size_t block) const;
  prose::Words wordsOf(size_t block) const;

 private:
  void read(size_t source, size_t mostTokens);
  void addKeys();
  void findTitles();
  void indexWords();

  const Sources& sources_;
  std::vector<Entry> entries_;
  std::vector<size_t> starts_{0};
  std::vector<size_t> weights_{0};
  prose::Table firstWithKey_;
  // These two are worked out when they are first asked for.
  mutable std::vector<std::vector<uint32_t>> words_;
  mutable std::vector<std::vector<size_t>> nearest_;
  std::optional<prose::Index> index_;
};

}  // namespace thoughtgraph::merging
