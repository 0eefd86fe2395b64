#pragma once

#include <cstddef>
#include <vector>

#include "tree.h"

namespace thoughtgraph::merging {

/// Two nodes of which the second is a new wording of the first, in the same place.
struct Counterparts {
  size_t first;
  size_t second;
  bool isFused;
  /// The second's source is a version of an earlier one, and the first stands at the same point of it.
  bool isInStep = false;
};

/// Gives every block of every source its node. A block shares one only with an equal block under the same parent, so
/// nothing ever comes to stand under another heading.
std::vector<Counterparts> placeAll(const Inventory& inventory, size_t sources, Tree& tree);

/// Whether two blocks could take each other's place: both headings, both rows, or both text.
bool areOfOneClass(const blocks::Block& a, const blocks::Block& b);

}  // namespace thoughtgraph::merging
