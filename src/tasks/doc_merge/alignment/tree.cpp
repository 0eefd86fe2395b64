#include "tree.h"

#include <algorithm>

#include "../../../core/order.h"

namespace thoughtgraph::merging {

size_t Tree::addRoot() {
  roots_.push_back(nodes_.size());
  nodes_.emplace_back().host = roots_.back();
  return roots_.back();
}

void Tree::addCopy(size_t node, size_t block) {
  nodes_[node].blocks.push_back(block);
  nodeOf_[block] = node;
}

size_t Tree::add(size_t parent, size_t block) {
  const size_t node = nodes_.size();
  nodes_.emplace_back().parent = parent;
  nodes_[node].host = node;
  addCopy(node, block);
  return node;
}

size_t Tree::addVariant(size_t host, size_t block) {
  const size_t node = add(nodes_[host].parent, block);
  nodes_[node].host = host;
  nodes_[host].variants.push_back(node);
  return node;
}

size_t Tree::addChild(size_t parent, size_t after, size_t block) {
  const size_t node = add(parent, block);
  size_t& link = after == kNone ? nodes_[parent].firstChild : nodes_[after].next;
  const size_t next = std::exchange(link, node);
  (next == kNone ? nodes_[parent].lastChild : nodes_[next].previous) = node;
  nodes_[node].previous = after;
  nodes_[node].next = next;
  const size_t base = after == kNone ? 0 : prose::highOf(nodes_[after].rank);
  nodes_[node].rank = prose::paired(next == kNone ? base + 1 : base, block);
  return node;
}

size_t Tree::blockIn(size_t node, size_t source) const {
  const std::vector<size_t>& blocks = nodes_[node].blocks;
  const auto own = std::ranges::lower_bound(blocks, source, {}, [&](size_t block) { return inventory_[block].source; });
  if (own != blocks.end() && inventory_[*own].source == source) return *own;
  for (const size_t variant : nodes_[node].variants) {
    if (const size_t block = blockIn(variant, source); block != kNone) return block;
  }
  return kNone;
}

std::vector<size_t> Tree::childrenOf(size_t node, size_t lead) const {
  std::vector<size_t> children;
  // What the lead lacks moves with the block before it.
  std::vector<size_t> places;
  size_t held = 0;
  bool hasOthersHeading = false;
  for (size_t child = nodes_[node].firstChild; child != kNone; child = nodes_[child].next) {
    const size_t block = blockIn(child, lead);
    children.push_back(child);
    places.push_back(block != kNone ? block + 1 : places.empty() ? 0 : places.back());
    const Inventory::Entry& entry = inventory_[block != kNone ? block : nodes_[child].blocks.front()];
    // A block that moved behind such a heading would seem to stand under it.
    hasOthersHeading |= block == kNone && entry.kind == BlockKind::Heading && entry.label.empty();
    held += block == kNone ? 0 : 1;
  }
  // Documents that only have a few blocks in common are not shuffled into each other.
  if (std::ranges::is_sorted(places) || hasOthersHeading || 5 * held < 3 * children.size()) return children;
  std::vector<size_t> order = stableOrder(children.size(), [&](size_t a, size_t b) { return places[a] < places[b]; });
  for (size_t& index : order) index = children[index];
  return order;
}

void Tree::walk(size_t node, size_t lead, std::vector<size_t>& order) const {
  if (!nodes_[node].blocks.empty()) order.push_back(node);
  order.insert(order.end(), nodes_[node].variants.begin(), nodes_[node].variants.end());
  for (const size_t child : childrenOf(node, lead)) walk(child, lead, order);
}

std::vector<size_t> Tree::inOrder(size_t lead) const {
  std::vector<size_t> order;
  // Text without a title goes first, where it falls under no other source's.
  for (const bool isTitled : {false, true}) {
    for (const size_t root : roots_) {
      if (nodes_[root].variants.empty() != isTitled) walk(root, lead, order);
    }
  }
  return order;
}

}  // namespace thoughtgraph::merging
