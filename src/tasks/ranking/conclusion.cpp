#include "conclusion.h"

#include <algorithm>

#include "../../core/prompt.h"
#include "../../core/text.h"

namespace thoughtgraph::ranking {
namespace {

/// A string is named by its start, and a row by what the model saw of it.
std::string named(const Ids& places, const Items& items, const Value& given) {
  std::vector<std::string> shown(given.items().size());
  for (size_t id = 0; id < items.texts.size(); ++id) {
    for (const size_t place : items.copies[id]) shown[place] = excerpt(unescapeTags(items.texts[id]), 40);
  }
  std::vector<std::string> names;
  for (const size_t place : places) {
    const Value& item = given.items()[place];
    const std::string name = item.isString() ? excerpt(item.text(), 40) : shown[place];
    names.push_back(item.isObject() && name.empty() ? "row " + std::to_string(place + 1) : "\"" + name + "\"");
  }
  return listed(names);
}

/// Guesses too agree on whatever they happened to put first, so this allows little more than ties between neighbours.
bool hasClearTop(const Standing& standing) {
  Agreement onTop;
  for (const Ids& group : standing.groups) {
    if (group.size() != 1 || group.front() >= standing.byItem.size()) return false;
    onTop.add(standing.byItem[group.front()]);
  }
  const double neighbours = 2 * (static_cast<double>(standing.groups.size()) - 1);
  return onTop.pairs > 0 && onTop.pairs - onTop.same <= std::min(neighbours, 0.1 * onTop.pairs);
}

/// Below a clear top, the items may all be equal.
bool isGuesswork(const Standing& standing) {
  // Replies that ignore the items agree on half of the pairs, and on none if they go by the place in the prompt.
  constexpr double kLeastAgreement = 0.6;
  return standing.agreement.same < kLeastAgreement * standing.agreement.pairs && !hasClearTop(standing);
}

}  // namespace

Conclusion conclude(const Items& items, const Value& given, size_t top, const Standing& standing) {
  const auto addCopies = [&](Ids& places, const Ids& ids) {
    for (const size_t id : ids) places.insert(places.end(), items.copies.at(id).begin(), items.copies.at(id).end());
  };
  Ids order;
  Ids unranked;
  addCopies(unranked, standing.unranked);
  for (const Ids& group : standing.groups) {
    addCopies(order, group);
    if (group.size() > 1) addCopies(unranked, group);
  }
  order.insert(order.end(), items.blank.begin(), items.blank.end());
  order.resize(std::min(order.size(), top));
  unranked = sortedBy(unranked, std::less<size_t>());

  const auto inAnswer = [&](const Ids& ids) {
    Ids places;
    addCopies(places, ids);
    std::erase_if(places, [&](size_t place) { return !holds(order, place); });
    return sortedBy(places, std::less<size_t>());
  };
  const Ids tied = inAnswer(standing.tied);
  const Ids copied = inAnswer(standing.copied);
  const bool isGuessed = isGuesswork(standing);

  Value::Array answer;
  for (const size_t place : order) answer.push_back(given.items()[place]);
  Notes notes;
  if (!unranked.empty()) {
    notes.push_back({"not_ranked", "No usable reply ranked " + counted(unranked.size(), "item") +
                                       ", whose place is only a guess: " + named(unranked, items, given) + "."});
  }
  if (!items.blank.empty()) {
    notes.push_back({"blank_item", "There was nothing to show the model of " + counted(items.blank.size(), "row") +
                                       ", whose place is therefore last: " + named(items.blank, items, given) + "."});
    unranked.insert(unranked.end(), items.blank.begin(), items.blank.end());
    unranked = sortedBy(unranked, std::less<size_t>());
  }
  if (!tied.empty()) {
    notes.push_back({"tied", "The model's choice changed with the order in which it saw " +
                                 counted(tied.size(), "item") + ": " + named(tied, items, given) + "."});
  }
  if (!copied.empty()) {
    notes.push_back({"order_followed", "The replies only followed the order in which they were shown " +
                                           counted(copied.size(), "item") +
                                           ", whose place is therefore a guess: " + named(copied, items, given) + "."});
  } else if (isGuessed) {
    const auto percent =
        static_cast<int>(std::clamp(100 * standing.agreement.same / standing.agreement.pairs, 0.0, 100.0));
    notes.push_back({"replies_disagree",
                     "Shown the same items in other orders, the model kept its choice between two of them only " +
                         std::to_string(percent) +
                         "% of the time. Guessing keeps it half of the time, so the order cannot be trusted."});
  }
  if (!items.shortened.empty()) {
    notes.push_back({"item_shortened", "To fit options.contextTokens, the model saw only the start of " +
                                           counted(items.shortened.size(), "item") + ": " +
                                           named(items.shortened, items, given) + "."});
  }
  return {std::move(answer),
          Value::object({{"indices", toValue(order)}, {"unranked", toValue(unranked)}, {"tied", toValue(tied)}}),
          std::move(notes), unranked.empty() && copied.empty() && !isGuessed};
}

}  // namespace thoughtgraph::ranking
