#include "items.h"

#include <algorithm>
#include <unordered_map>

#include "../../core/error.h"
#include "../../core/numbers.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"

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

std::vector<std::string> textsIn(const Field& holder) {
  std::vector<std::string> texts = holder["items"].texts();
  if (texts.size() > kMostItems) {
    limitExceeded(holder["items"].name() + " has " + counted(texts.size(), "item") + ", more than the limit of 2,000");
  }
  for (std::string& text : texts) text = inlined(text);
  return texts;
}

/// The longest start of the text that, with an ellipsis, is within `tokens`.
std::string startOf(std::string_view text, size_t tokens) {
  size_t fits = 0;
  for (size_t tooLong = text.size(); tooLong - fits > 1;) {
    const size_t middle = (fits + tooLong) / 2;
    (estimateTokens(text.substr(0, middle)) < tokens ? fits : tooLong) = middle;
  }
  while (fits > 0 && (static_cast<unsigned char>(text[fits]) & 0xC0) == 0x80) --fits;
  return std::string(text.substr(0, fits)) + "…";
}

/// How many of the longest texts fit in `room`.
size_t howManyFit(const std::vector<std::string>& texts, size_t room) {
  Numbers sizes;
  for (const std::string& text : texts) sizes.push_back(static_cast<double>(estimateTokens(text) + kIdTokens));
  sortNumbers(sizes);
  for (auto left = static_cast<double>(room); !sizes.empty() && sizes.back() <= left; sizes.pop_back())
    left -= sizes.back();
  return texts.size() - sizes.size();
}

}  // namespace

Items::Items(const Problem& problem) : criterion(criterionIn(problem.input)) {
  const std::vector<std::string> given = textsIn(problem.input);
  std::unordered_map<std::string, size_t> known;
  for (size_t place = 0; place < given.size(); ++place) {
    const size_t id = known.emplace(given[place], texts.size()).first->second;
    if (id == texts.size()) {
      texts.push_back(given[place]);
      copies.emplace_back();
    }
    copies[id].push_back(place);
  }

  const size_t beside = problem.roomBeside("ranking/rank");
  const size_t room = beside - std::min(beside, estimateTokens(criterion));
  const std::string context = "options.contextTokens, which is " + std::to_string(problem.contextTokens);
  if (problem.method.text() == "io") {
    windowSize = howManyFit(texts, room);
    if (windowSize == texts.size()) return;
    limitExceeded("The method \"io\" puts all items in one prompt, and these do not fit in " + context +
                  ". Use \"auto\"");
  }

  const size_t most = std::min(problem.partSize.value_or(kUsualWindow), texts.size());
  const size_t least = std::min(most, kLeastWindow);
  windowSize = std::min(most, howManyFit(texts, room));
  if (windowSize >= least) return;
  const size_t share = room / least;
  if (share < kIdTokens + kLeastItemTokens) limitExceeded("The criterion leaves no room for items in " + context);
  for (size_t id = 0; id < texts.size(); ++id) {
    if (estimateTokens(texts[id]) + kIdTokens <= share) continue;
    texts[id] = startOf(texts[id], share - kIdTokens);
    shortened.insert(shortened.end(), copies[id].begin(), copies[id].end());
  }
  windowSize = std::min(most, howManyFit(texts, room));
}

Shown::Shown(const Field& state, const Items* held) : criterion(held ? held->criterion : criterionIn(state)) {
  if (held) {
    for (const Field& id : state["ids"].items()) texts.push_back(held->texts.at(id.integer(0, kMostItems)));
  } else {
    texts = textsIn(state);
  }
  if (texts.empty()) state["items"].fail("is empty; there is nothing to rank");
}

}  // namespace thoughtgraph::ranking
