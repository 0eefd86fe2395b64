#pragma once

#include <cstdint>
#include <string>

#include "../shared/documents.h"

namespace thoughtgraph::merging {

/// The input of a merge, checked.
struct Sources : Documents {
  enum class Preference : uint8_t { None, First, Last };

  explicit Sources(const Field& input);

  Value kind;
  std::string instruction;
  Preference prefer = Preference::None;
};

}  // namespace thoughtgraph::merging
