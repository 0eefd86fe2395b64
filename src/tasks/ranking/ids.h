#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "../../core/value.h"

namespace thoughtgraph::ranking {

inline constexpr size_t kMostItems = 2000;

/// Items by their place in some list, from 0. Only prompts and replies count from 1.
using Ids = std::vector<size_t>;

/// 0 to `count` - 1.
Ids firstIds(size_t count);
Ids idsIn(const Value& list);
Value toValue(const Ids& ids);

bool holds(const Ids& ids, size_t id);
/// Appends those of `more` that `ids` lacks.
void addOnce(Ids& ids, const Ids& more);

/// "[3, 1, 2]" for the places 2, 0 and 1.
std::string written(const Ids& places);

/// A stable sort.
Ids sortedBy(const Ids& ids, const std::function<bool(size_t, size_t)>& isBefore);
Ids sortedByKey(const Ids& ids, const std::vector<double>& keys);

}  // namespace thoughtgraph::ranking
