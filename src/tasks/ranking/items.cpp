#include "items.h"

#include <algorithm>
#include <unordered_map>

#include "../../core/error.h"
#include "../../core/numbers.h"
#include "../../core/prompt.h"
#include "../shared/rows.h"

namespace thoughtgraph::ranking {
namespace {

constexpr size_t kUsualWindow = 20;
/// Items are shortened until this many fit in a prompt.
constexpr size_t kLeastWindow = 4;
/// An item's id, in the prompt and in the reply.
constexpr size_t kIdTokens = 14;
constexpr size_t kLeastItemTokens = 8;

std::string criterionIn(const Field& holder) {
  std::string criterion = inlined(holder["criterion"].text());
  if (criterion.empty())
    holder["criterion"].fail("is empty; say what makes an item better, such as \"most urgent first\"");
  return criterion;
}

/// A blank string is shown like any other text, as it always was.
bool isBlankRow(const Problem& problem, const std::vector<std::string>& texts, size_t place) {
  return texts[place].empty() && problem.input["items"].value().items()[place].isObject();
}

/// A state may have keys of its own, so `columns` means something only beside rows.
std::vector<std::string> textsIn(const Field& state) {
  const bool hasRows = std::ranges::any_of(state["items"].value().items(), &Value::isObject);
  return shownItems(hasRows ? state : Field(state.object().without("columns"), state.name()), kMostItems);
}

/// How many of the longest texts fit in `room`.
size_t howManyFit(const std::vector<std::string>& texts, size_t room, Items::CountTokens tokensOf) {
  Numbers sizes;
  for (const std::string& text : texts) sizes.push_back(static_cast<double>(tokensOf(text) + kIdTokens));
  sortNumbers(sizes);
  for (auto left = static_cast<double>(room); !sizes.empty() && sizes.back() <= left; sizes.pop_back())
    left -= sizes.back();
  return texts.size() - sizes.size();
}

}  // namespace

Value Items::makePlan(const Problem& problem, size_t room, CountTokens tokensOf) {
  room -= std::min(room, tokensOf(criterionIn(problem.input)));
  const std::vector<std::string> given = shownItems(problem.input, kMostItems);
  std::vector<std::string> texts;
  std::vector<Ids> copies;
  std::unordered_map<std::string, size_t> known;
  for (size_t place = 0; place < given.size(); ++place) {
    if (isBlankRow(problem, given, place)) continue;
    const size_t id = known.emplace(given[place], texts.size()).first->second;
    if (id == texts.size()) {
      texts.push_back(given[place]);
      copies.emplace_back();
    }
    copies[id].push_back(place);
  }

  const std::string context = "options.contextTokens, which is " + std::to_string(problem.contextTokens);
  const bool isOnePrompt = problem.method.text() == "io";
  const size_t most = isOnePrompt ? texts.size() : std::min(problem.partSize.value_or(kUsualWindow), texts.size());
  const size_t least = isOnePrompt ? most : std::min(most, kLeastWindow);
  const bool mustShorten = howManyFit(texts, room, tokensOf) < least;
  if (mustShorten && isOnePrompt) {
    limitExceeded("The method \"io\" puts all items in one prompt, and these do not fit in " + context +
                  ". Use \"auto\"");
  }
  const size_t share = mustShorten ? room / least : room;
  if (mustShorten && share < kIdTokens + kLeastItemTokens)
    limitExceeded("The criterion leaves no room for items in " + context);

  Value::Array items;
  for (size_t id = 0; id < texts.size(); ++id) {
    Value item = Value::object({{"places", toValue(copies[id])}});
    if (mustShorten && tokensOf(texts[id]) + kIdTokens > share) {
      item = item.with({{"shortened", texts[id] = startWithin(texts[id], share - kIdTokens, tokensOf)}});
    }
    items.push_back(item);
  }
  return Value::object(
      {{"windowSize", std::min(most, howManyFit(texts, room, tokensOf))}, {"items", std::move(items)}});
}

Items::Items(const Problem& problem, const Field& plan) : criterion(criterionIn(problem.input)), plan(plan.value()) {
  const std::vector<std::string> given = shownItems(problem.input, kMostItems);
  const std::vector<Field> items = plan["items"].items();
  if (items.size() > given.size()) plan["items"].fail("has more items than the input");
  windowSize = plan["windowSize"].integer(std::min<size_t>(2, items.size()), kMostItems);
  for (const Field& item : items) {
    Ids& places = copies.emplace_back();
    for (const Field& place : item["places"].items()) places.push_back(place.integer(0, given.size() - 1));
    if (places.empty()) item["places"].fail("is empty");
    texts.push_back(item["shortened"].orElse(given[places.front()]).text());
    if (item["shortened"].present()) shortened.insert(shortened.end(), places.begin(), places.end());
  }
  for (size_t place = 0; place < given.size(); ++place) {
    if (isBlankRow(problem, given, place)) blank.push_back(place);
  }
}

Shown::Shown(const Field& state, const Items* held) : criterion(held ? held->criterion : criterionIn(state)) {
  if (held) {
    for (const Field& id : state["ids"].items()) texts.push_back(held->texts.at(id.integer(0, kMostItems)));
  } else {
    texts = textsIn(state);
  }
  if (texts.empty()) state["items"].fail("is empty; there is nothing to rank");
}

std::string Shown::lines() const {
  std::string all = "Criterion: " + criterion;
  for (size_t i = 0; i < texts.size(); ++i) all += "\n[" + std::to_string(i + 1) + "] " + texts[i];
  return all;
}

}  // namespace thoughtgraph::ranking
