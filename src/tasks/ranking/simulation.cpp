// The simulated model's taste: one total order for each criterion. docs/ranking.md describes it.
#include <algorithm>
#include <limits>

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../../text/letters.h"
#include "task.h"

namespace thoughtgraph {
namespace {

using namespace ranking;

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view kRising =
    "smallest lowest cheapest earliest shortest lightest nearest closest fewest least ascending increasing";
constexpr std::string_view kFalling =
    "largest biggest highest greatest most latest longest heaviest descending decreasing reverse";

/// Where the first word of the text stands that starts with one of `words`.
size_t firstOf(const std::string& text, std::string_view words) {
  size_t first = npos;
  for (const std::string_view word : split(words, ' '))
    first = std::min(first, (" " + text).find(" " + std::string(word)));
  return first;
}

/// Reads "-3", "2.5" and "1,200".
std::optional<double> firstNumber(std::string_view text) {
  const size_t start = text.find_first_of("0123456789");
  if (start == npos) return std::nullopt;
  const auto digitsAt = [&](size_t at) { return std::min(text.size(), text.find_first_not_of("0123456789", at)) - at; };
  const bool isNegative = start > 0 && text[start - 1] == '-' && (start == 1 || !isAlphanumeric(text[start - 2]));
  std::string digits = isNegative ? "-" : "";
  bool hasPoint = false;
  for (size_t at = start; at < text.size(); ++at) {
    if (!hasPoint && text[at] == ',' && digitsAt(at + 1) == 3) continue;
    if (!isDigit(text[at]) && (text[at] != '.' || digitsAt(at + 1) == 0 || std::exchange(hasPoint, true))) break;
    // A list of numbers may have no leading zeros.
    if (isDigit(text[at]) && (digits == "0" || digits == "-0")) digits.pop_back();
    digits += text[at];
  }
  const auto number = parseNumbers("[" + digits + "]");
  return number ? std::optional(number->front()) : std::nullopt;
}

Ids trueOrder(const Simulation& model) {
  const std::string criterion = lowercase(model.line("Criterion"));
  const bool byLength = firstOf(criterion, "length shortest longest") != npos;
  const bool byAlphabet = !byLength && firstOf(criterion, "alphabet") != npos;
  const size_t rising = firstOf(criterion, kRising);
  const size_t falling = firstOf(criterion, kFalling);

  std::vector<std::string> texts;
  std::vector<std::string> folded;
  std::vector<double> keys;
  for (const std::string_view line : split(model.prompt(), '\n')) {
    const std::string label = "[" + std::to_string(texts.size() + 1) + "] ";
    if (!line.starts_with(label)) continue;
    const std::string& text = texts.emplace_back(unescapeTags(line.substr(label.size())));
    folded.push_back(foldedText(text));
    const auto key = byLength ? static_cast<double>(utf16Length(text)) : byAlphabet ? std::nullopt : firstNumber(text);
    keys.push_back(key ? *key * (rising < falling ? 1 : -1) : std::numeric_limits<double>::infinity());
  }
  if (texts.empty()) throw PromptLacks{"items"};
  const bool isBackwards = byAlphabet && falling < rising;
  return sortedBy(firstIds(texts.size()), [&](size_t a, size_t b) {
    if (isBackwards) std::swap(a, b);
    if (keys[a] != keys[b]) return keys[a] < keys[b];
    return folded[a] != folded[b] ? folded[a] < folded[b] : texts[a] < texts[b];
  });
}

std::string ranked(Simulation& model) {
  const Ids order = trueOrder(model);
  const Ids places = firstIds(order.size());
  Ids slipped;
  for (const double place : model.slip(Numbers(places.begin(), places.end()), order.size())) {
    slipped.push_back(order[static_cast<size_t>(place)]);
  }
  return written(slipped);
}

size_t misplaced(Simulation& model) {
  const Ids order = trueOrder(model);
  const Numbers attempt = model.numbers("Attempt");
  size_t count = std::max(order.size(), attempt.size());
  for (size_t i = 0; i < std::min(order.size(), attempt.size()); ++i) {
    if (attempt[i] == static_cast<double>(order[i] + 1)) --count;
  }
  return count;
}

}  // namespace

std::optional<std::string> simulateRanking(Simulation& model) {
  if (model.asks("ranking/rank_window") || model.asks("ranking/rank") || model.asks("ranking/combine"))
    return ranked(model);
  if (model.asks("ranking/correct")) return "Output: " + ranked(model);
  return model.judge("ranking/rule", misplaced);
}

}  // namespace thoughtgraph
