#pragma once

#include <string_view>

namespace thoughtgraph {

/// Whether a reply, as far as it has come, is caught in a loop: it ends in one stretch repeated over and over, for
/// longer than the whole prompt and more often than the prompt has lines. Sorted zeros or a label for each line are no
/// loop.
bool isLooping(std::string_view reply, std::string_view prompt);

}  // namespace thoughtgraph
