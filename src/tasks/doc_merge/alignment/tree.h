#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "inventory.h"

namespace thoughtgraph::merging {

/// The merged document while it grows, source by source. Its nodes become the slots of the outline.
///
/// Each top node is a *root*, which holds the sources that are versions of one document or have no title.
class Tree {
 public:
  struct Node {
    std::vector<size_t> blocks;  ///< equal ones, at most one of each source; none for a root
    size_t parent = kNone;
    size_t previous = kNone;
    size_t next = kNone;
    size_t firstChild = kNone;
    size_t lastChild = kNone;
    /// Grows along the siblings: exactly among those of one source, and roughly otherwise.
    uint64_t rank = 0;
    /// Other wordings that head its children. A root lists its titles here.
    std::vector<size_t> variants;
    /// The node whose children it heads: itself, unless it is a variant.
    size_t host = kNone;
  };

  explicit Tree(const Inventory& inventory) : inventory_(inventory), nodeOf_(inventory.size(), kNone) {}

  const Node& operator[](size_t node) const { return nodes_[node]; }
  size_t size() const { return nodes_.size(); }
  /// kNone for a block that has no place yet.
  size_t nodeOf(size_t block) const { return nodeOf_[block]; }
  bool holds(size_t node, size_t source) const { return inventory_[nodes_[node].blocks.back()].source == source; }

  size_t addRoot();
  void addCopy(size_t node, size_t block);
  size_t addVariant(size_t host, size_t block);
  /// Makes a child that follows the sibling `after`, or comes first if that is kNone.
  size_t addChild(size_t parent, size_t after, size_t block);

  /// The nodes in the order of the answer, without the roots. Versions of one text follow the order of the source
  /// `lead`, whose labels they have.
  std::vector<size_t> inOrder(size_t lead) const;

 private:
  size_t add(size_t parent, size_t block);
  /// The source's block in the node or in a variant of it, or kNone.
  size_t blockIn(size_t node, size_t source) const;
  std::vector<size_t> childrenOf(size_t node, size_t lead) const;
  void walk(size_t node, size_t lead, std::vector<size_t>& order) const;

  const Inventory& inventory_;
  std::vector<Node> nodes_;
  std::vector<size_t> roots_;
  std::vector<size_t> nodeOf_;
};

}  // namespace thoughtgraph::merging
