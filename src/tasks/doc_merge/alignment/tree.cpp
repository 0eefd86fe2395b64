#include "tree.h"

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

void Tree::walk(size_t node, std::vector<size_t>& order) const {
  if (!nodes_[node].blocks.empty()) order.push_back(node);
  order.insert(order.end(), nodes_[node].variants.begin(), nodes_[node].variants.end());
  for (size_t child = nodes_[node].firstChild; child != kNone; child = nodes_[child].next) walk(child, order);
}

std::vector<size_t> Tree::inOrder() const {
  std::vector<size_t> order;
  // Text without a title goes first, where it falls under no other source's.
  for (const bool isTitled : {false, true}) {
    for (const size_t root : roots_) {
      if (nodes_[root].variants.empty() != isTitled) walk(root, order);
    }
  }
  return order;
}

}  // namespace thoughtgraph::merging
