#pragma once

#include <cstdint>
#include <string_view>

namespace thoughtgraph::quotes {

enum class Typo : uint8_t {
  No,
  Form,    ///< accents, or an "s" at the end
  Letter,  ///< a letter dropped, added or changed, or two in the wrong order
};

/// How two folded words differ, if it is by a slip of the kind that seldom makes another word. The ends of a word carry
/// its sense ("atypical", "employee"), and so does each letter of a short one.
Typo typoBetween(std::string_view a, std::string_view b);

}  // namespace thoughtgraph::quotes
