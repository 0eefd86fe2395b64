#include "counts.h"

#include <cmath>

#include "../../core/json.h"

namespace thoughtgraph {

std::optional<Value> parseCounts(std::string_view text) {
  auto counts = tryParseJson(text);
  if (!counts || !counts->isObject()) return std::nullopt;
  for (const auto& [term, count] : counts->members()) {
    if (!count.isNumber() || count.number() < 0 || count.number() != std::trunc(count.number())) return std::nullopt;
  }
  return counts;
}

}  // namespace thoughtgraph
