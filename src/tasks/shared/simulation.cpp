#include "simulation.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "lists.h"
#include "prompting.h"

namespace thoughtgraph {
namespace {

constexpr size_t npos = std::string_view::npos;

}  // namespace

bool Simulation::asks(std::string_view wording) {
  const std::string_view text = promptWording(wording);
  const std::string_view fixed = text.substr(0, text.find("{{"));
  if (!prompt_.starts_with(fixed)) return false;
  prompt_.remove_prefix(fixed.rfind('\n') == npos ? 0 : fixed.rfind('\n'));
  return true;
}

std::optional<std::vector<std::string_view>> Simulation::blanksOf(std::string_view wording) const {
  std::vector<std::string_view> blanks;
  std::string_view rest = prompt_;
  bool isFirst = true;
  for (std::string_view text = promptWording(wording); !text.empty(); isFirst = false) {
    const std::string_view fixed = text.substr(0, text.find("{{"));
    const size_t at = rest.find(fixed);
    if (at == npos || (isFirst && at > 0)) return std::nullopt;
    if (!isFirst) blanks.push_back(rest.substr(0, at));
    rest.remove_prefix(at + fixed.size());
    text.remove_prefix(fixed.size() == text.size() ? text.size() : text.find("}}", fixed.size()) + 2);
  }
  return blanks;
}

std::optional<std::string> Simulation::judge(std::string_view rule, size_t (*mistakesIn)(Simulation&)) {
  if (!contains(prompt_.substr(0, prompt_.find('\n')), promptWording(rule))) return std::nullopt;
  if (asks("shared/validate")) {
    return (mistakesIn(*this) == 0) == (mistakes(1) == 0) ? "<Valid>yes</Valid>" : "<Valid>no</Valid>";
  }
  std::vector<size_t> starts;
  for (size_t at = 0; (at = prompt_.find("\nCase " + std::to_string(starts.size() + 1) + "\n", at)) != npos;)
    starts.push_back(at);
  std::vector<std::string> ratings;
  for (size_t i = 0; i < starts.size(); ++i) {
    Simulation oneCase(prompt_.substr(starts[i], i + 1 < starts.size() ? starts[i + 1] - starts[i] : npos), random, 0);
    const std::string name = scoreTag(i, starts.size());
    const size_t lost = std::min<size_t>(10, mistakesIn(oneCase) + mistakes(1));
    ratings.push_back("<" + name + ">" + std::to_string(10 - lost) + "</" + name + ">");
  }
  return join(ratings, " ");
}

std::string_view Simulation::line(std::string_view label) const {
  const std::string start = "\n" + std::string(label);
  for (size_t at = prompt_.size(); at > 0 && (at = prompt_.rfind(start, at - 1)) != npos;) {
    std::string_view rest = prompt_.substr(at + start.size());
    rest = rest.substr(0, rest.find('\n'));
    if (rest.starts_with(':') || (rest.starts_with(" (") && contains(rest, ':')))
      return trim(rest.substr(rest.find(':') + 1));
  }
  throw PromptLacks{"a line for " + std::string(label)};
}

Numbers Simulation::numbers(std::string_view label) const {
  auto numbers = parseNumbers(line(label));
  if (!numbers) throw PromptLacks{"numbers for " + std::string(label)};
  return std::move(*numbers);
}

bool Simulation::hasTag(std::string_view tag) const { return contains(prompt_, "\n<" + std::string(tag) + ">\n"); }

std::string Simulation::tag(std::string_view tag) const {
  const std::string opening = "\n<" + std::string(tag) + ">\n";
  const size_t open = prompt_.find(opening);
  const size_t close = open == npos ? npos : prompt_.find("\n</" + std::string(tag) + ">", open + opening.size());
  if (close == npos) throw PromptLacks{"<" + std::string(tag) + ">"};
  return unescapeTags(prompt_.substr(open + opening.size(), close - open - opening.size()));
}

size_t Simulation::mistakes(size_t items) {
  constexpr size_t kItemsPerChance = 16;
  size_t count = 0;
  for (size_t done = 0; done < items; done += kItemsPerChance) count += random.chance(errorRate_) ? 1 : 0;
  return count;
}

Numbers Simulation::slip(Numbers numbers, size_t items) {
  // Marked first and made in one pass, so that a long list with many mistakes takes linear time.
  enum Slip : uint8_t { None, Dropped, Doubled, Swapped };
  std::vector<Slip> slips(numbers.size());
  for (size_t left = mistakes(items); left > 0 && !numbers.empty(); --left) {
    const size_t at = random.below(numbers.size());
    const bool canSwap = at + 1 < numbers.size() && numbers[at] < numbers[at + 1];
    slips[at] = static_cast<Slip>(1 + random.below(canSwap ? 3 : 2));
  }
  Numbers slipped;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (slips[i] == Swapped) std::swap(numbers[i], numbers[i + 1]);
    if (slips[i] != Dropped) slipped.insert(slipped.end(), slips[i] == Doubled ? 2 : 1, numbers[i]);
  }
  return slipped;
}

std::optional<std::string> Simulation::splitList() {
  if (!asks("shared/split_list")) return std::nullopt;
  Numbers all = numbers("Input");
  all = slip(all, all.size());
  Value::Object parts;
  for (const Numbers& part : inParts(all, kListPartSize)) {
    parts.emplace_back("List " + std::to_string(parts.size() + 1), Value::arrayOf(part));
  }
  return toJson(parts, JsonStyle::Spaced);
}

}  // namespace thoughtgraph
