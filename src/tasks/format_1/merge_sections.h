#pragma once

#include <cstddef>
#include <vector>

#include "../../core/value.h"

namespace thoughtgraph::format_1 {

/// Related passages of some documents, to be merged in one prompt.
struct Section {
  Value::Array excerpts;
  Value::Array sources;  ///< the document that each excerpt is from
};

/// The documents in sections of at most `tokens`, in the order in which to join them. Each passage is in one section,
/// but for a passage that an earlier document has letter for letter.
std::vector<Section> sectionsOf(const Value& documents, size_t tokens);

}  // namespace thoughtgraph::format_1
