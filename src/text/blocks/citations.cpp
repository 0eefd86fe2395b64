#include "citations.h"

namespace thoughtgraph::blocks {

using prose::Hash;
using prose::hashOf;
using prose::kNone;
using prose::mixed;

void Citations::add(size_t text, size_t number, const Block& block) {
  const Hash above = block.parent == kNone ? text : paths_[block.parent];
  if (block.label.empty()) return paths_.push_back(above);
  // "2.1" says all; "(b)" is cited after the label of its clause.
  paths_.push_back(mixed(block.label.starts_with('(') ? above : text, hashOf(block.label)));
  first_.emplace(paths_.back(), number);
  ++counts_[paths_.back()];
}

Citations::Target Citations::find(size_t text, const Reference& reference) const {
  Target target;
  Hash path = text;
  for (const std::string& part : reference.parts) {
    path = mixed(path, hashOf(part));
    const auto found = first_.find(path);
    if (found == first_.end()) break;
    target = {found->second, target.parts + 1};
  }
  return target;
}

}  // namespace thoughtgraph::blocks
