#include "ids.h"

#include <algorithm>

#include "../../core/numbers.h"

namespace thoughtgraph::ranking {

Ids firstIds(size_t count) {
  Ids ids(count);
  for (size_t i = 0; i < count; ++i) ids[i] = i;
  return ids;
}

Ids idsIn(const Value& list) {
  Ids ids;
  for (const Value& id : list.items())
    ids.push_back(static_cast<size_t>(std::clamp<double>(id.number(), 0, kMostItems)));
  return ids;
}

Value toValue(const Ids& ids) { return Value::arrayOf(ids); }

bool holds(const Ids& ids, size_t id) { return std::ranges::find(ids, id) != ids.end(); }

void addOnce(Ids& ids, const Ids& more) {
  for (const size_t id : more) {
    if (!holds(ids, id)) ids.push_back(id);
  }
}

std::string written(const Ids& places) {
  Numbers numbers;
  for (const size_t place : places) numbers.push_back(static_cast<double>(place + 1));
  return formatNumbers(numbers);
}

// By insertion: there are at most kMostItems, and std::stable_sort is some kilobytes of WebAssembly.
Ids sortedBy(const Ids& ids, const std::function<bool(size_t, size_t)>& isBefore) {
  Ids sorted;
  for (const size_t id : ids) sorted.insert(std::ranges::upper_bound(sorted, id, std::cref(isBefore)), id);
  return sorted;
}

Ids sortedByKey(const Ids& ids, const std::vector<double>& keys) {
  return sortedBy(ids, [&](size_t a, size_t b) { return keys.at(a) < keys.at(b); });
}

}  // namespace thoughtgraph::ranking
