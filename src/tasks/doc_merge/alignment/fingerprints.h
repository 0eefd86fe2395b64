#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "../../../text/prose/hash.h"

/// What blocks are matched by. Every block of the input passes through here, so these are quick rather than subtle.
namespace thoughtgraph::merging {

/// The same for texts that differ only in spacing, the shape of quotes, bold and Markdown's escapes.
prose::Hash keyOf(std::string_view text, bool ignoresCase = false);

/// The same for titles that differ only in naming a version: "Lease v2", "Lease (final draft)".
prose::Hash titleKeyOf(std::string_view title);

/// The set of a text's word stems and numbers, without the words that say nothing of its subject.
std::vector<uint32_t> stemsOf(std::string_view text);

}  // namespace thoughtgraph::merging
