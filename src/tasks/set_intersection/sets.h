#pragma once

#include <algorithm>
#include <iterator>

#include "../../core/numbers.h"

namespace thoughtgraph {

/// Each number once, in ascending order.
inline Numbers asSet(Numbers numbers) {
  sortNumbers(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

inline Numbers intersectionOf(const Numbers& a, const Numbers& b) {
  Numbers shared;
  std::ranges::set_intersection(asSet(a), asSet(b), std::back_inserter(shared));
  return shared;
}

}  // namespace thoughtgraph
