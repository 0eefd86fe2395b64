#include <algorithm>

#include "../shared/rows.h"
#include "task.h"

namespace thoughtgraph {
namespace {

/// Refuses what is not a list of items.
const Value::Array& itemsIn(const Field& list) {
  for (const Field& item : list.items()) {
    if (!item.value().isObject()) item.text();
  }
  return list.value().items();
}

/// A row's columns may come in any order.
bool isSame(const Value& a, const Value& b) {
  if (!a.isObject() || !b.isObject()) return a == b;
  return a.members().size() == b.members().size() &&
         std::ranges::all_of(a.members(), [&](const Value::Member& cell) { return b[cell.first] == cell.second; });
}

/// Where each of `wanted` stands in `given`, or the size of `given` if it is not there. Copies take turns.
std::vector<size_t> placesIn(const Value::Array& given, const Value::Array& wanted) {
  std::vector<size_t> places;
  std::vector<char> taken(given.size());
  for (const Value& item : wanted) {
    size_t place = 0;
    while (place < given.size() && (taken[place] != 0 || !isSame(given[place], item))) ++place;
    if (place < given.size()) taken[place] = 1;
    places.push_back(place);
  }
  return places;
}

}  // namespace

/// Counts the pairs whose better item the answer does not put first. With `top`, that item must be one of the top.
/// Items that look the same to the model are right in any order.
Grader gradeRanking(const Field& input, const Field& expected) {
  const std::vector<std::string> shown = shownItems(input, kAnyCount);
  const Value::Array order = itemsIn(expected.orElse(Value::array()));
  const std::vector<size_t> indices = placesIn(input["items"].value().items(), order);
  if (order.size() != shown.size() || std::ranges::count(indices, shown.size()) > 0) {
    expected.expected("all of the items, best first");
  }
  const size_t top = std::min(order.size(), input["top"].orElse(kAnyCount).integer(1, kAnyCount));
  return [order, top, shown, indices](const Field& answer) {
    const std::vector<size_t> places = placesIn(itemsIn(answer.orElse(Value::array())), order);
    double pairs = 0;
    for (size_t better = 0; better < top; ++better) {
      for (size_t worse = better + 1; worse < order.size(); ++worse) {
        if (places[better] >= places[worse] && shown[indices[better]] != shown[indices[worse]]) ++pairs;
      }
    }
    return pairs;
  };
}

}  // namespace thoughtgraph
