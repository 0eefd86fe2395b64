#pragma once

#include <cstddef>
#include <vector>

#include "blocks.h"
#include "labels.h"

namespace thoughtgraph::blocks {

/// Finds the block that a reference means, in any of several texts.
class Citations {
 public:
  struct Target {
    size_t block = prose::kNone;
    /// How many of the reference's parts led to it. The "(b)" of "2(b)" may stand within clause 2's own text.
    size_t parts = 0;
  };

  /// Blocks are added in order, numbered from 0 as their `parent` counts them.
  void add(size_t text, size_t number, const Block& block);

  /// The first block that has the reference's label.
  Target find(size_t text, const Reference& reference) const;

  /// How many blocks of its text are cited as this one is.
  size_t countLike(size_t block) const { return counts_.at(paths_[block]); }

 private:
  std::vector<prose::Hash> paths_;  ///< for each block, that of the nearest with a label
  prose::Table first_;
  prose::Table counts_;
};

}  // namespace thoughtgraph::blocks
