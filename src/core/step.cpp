#include "step.h"

#include <array>

namespace thoughtgraph {

const char* nameOf(Purpose purpose) {
  constexpr auto kNames = std::to_array({"generate", "aggregate", "improve", "score", "validate", "check"});
  return kNames.at(static_cast<size_t>(purpose));
}

}  // namespace thoughtgraph
