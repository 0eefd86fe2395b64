#include <algorithm>

#include "task.h"

namespace thoughtgraph {
namespace {

using Texts = std::vector<std::string>;

/// Where each of `wanted` stands in `given`, or the size of `given` if it is not there. Copies take turns.
std::vector<size_t> placesIn(const Texts& given, const Texts& wanted) {
  std::vector<size_t> places;
  std::vector<char> taken(given.size());
  for (const std::string& item : wanted) {
    size_t place = 0;
    while (place < given.size() && (taken[place] != 0 || given[place] != item)) ++place;
    if (place < given.size()) taken[place] = 1;
    places.push_back(place);
  }
  return places;
}

}  // namespace

/// Counts the pairs whose better item the answer does not put first. With `top`, that item must be one of the top.
Grader gradeRanking(const Field& input, const Field& expected) {
  const Texts items = input["items"].texts();
  const Texts order = expected.present() ? expected.texts() : Texts();
  if (order.size() != items.size() || std::ranges::count(placesIn(items, order), items.size()) > 0) {
    expected.expected("all of the items, best first");
  }
  const size_t top = std::min(order.size(), input["top"].orElse(kAnyCount).integer(1, kAnyCount));
  return [order, top](const Field& answer) {
    const std::vector<size_t> places = placesIn(answer.orElse(Value::array()).texts(), order);
    double pairs = 0;
    for (size_t better = 0; better < top; ++better) {
      for (size_t worse = better + 1; worse < order.size(); ++worse) {
        if (places[better] >= places[worse] && order[better] != order[worse]) ++pairs;
      }
    }
    return pairs;
  };
}

}  // namespace thoughtgraph
