#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace thoughtgraph {

using Numbers = std::vector<double>;

/// "[1, 2.5, -3]": how a state holds a list.
std::string formatNumbers(const Numbers& numbers);

/// From smallest to largest. Out of line, since each use of std::sort is some kilobytes of WebAssembly.
void sortNumbers(Numbers& numbers);

/// Reads a bracketed list of plain numbers, with any spacing.
std::optional<Numbers> parseNumbers(std::string_view text);

}  // namespace thoughtgraph
