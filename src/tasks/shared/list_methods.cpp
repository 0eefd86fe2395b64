#include "list_methods.h"

#include <algorithm>
#include <iterator>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../core/tokens.h"

namespace thoughtgraph {

Numbers listIn(const State& state, std::string_view key) {
  const Value& list = state[key];
  if (!list.isArray()) return parseNumbers(list.text()).value_or(Numbers());
  Numbers numbers;
  numbers.reserve(list.items().size());
  for (const Value& item : list.items()) numbers.push_back(item.number());
  return numbers;
}

ListDifference::ListDifference(Numbers wanted, Numbers given) {
  sortNumbers(wanted);
  sortNumbers(given);
  std::ranges::set_difference(wanted, given, std::back_inserter(missing));
  std::ranges::set_difference(given, wanted, std::back_inserter(extra));
}

std::string faultSentence(std::string_view fault, const Numbers& numbers) {
  constexpr size_t kMostShown = 12;
  if (numbers.empty()) return "";
  std::vector<std::string> shown(numbers.size());
  for (size_t i = 0; i < std::min(kMostShown, numbers.size()); ++i) shown[i] = formatNumber(numbers[i]);
  return std::string(fault) + ": " + listed(shown, kMostShown) + ". ";
}

Check coversCheck(std::string wholeKey, std::string shareKey) {
  return [wholeKey = std::move(wholeKey), shareKey = std::move(shareKey)](const States& parts) {
    Numbers all;
    for (const State& part : parts) std::ranges::copy(listIn(part, shareKey), std::back_inserter(all));
    const ListDifference difference(listIn(parts.front(), wholeKey), std::move(all));
    return verdictOn(faultSentence("Missing from the pieces", difference.missing) +
                     faultSentence("In the pieces too often", difference.extra));
  };
}

Check fitsCheck(size_t tokens) {
  return [tokens](const States& states) {
    return verdictOn(estimateTokens(formatNumbers(listIn(states.front(), "current"))) > 2 * tokens
                         ? "The list is far longer than the input."
                         : "");
  };
}

size_t listTokens(const Problem& problem, std::string_view correctingWording) {
  return problem.roomBeside(correctingWording) / 5;
}

size_t tokensOf(double number) { return formatNumber(number).size() + 2; }

Shapes unsplitListGraph(const std::string& method, size_t size, size_t totSamples, size_t tot2Rounds) {
  Shapes graph({"errors"});
  const size_t samples = size <= 64 ? 20 : totSamples;
  if (method == "tot") return graph.bestOf("answer", "generate", samples).refine(samples, size <= 32 ? 1 : 3);
  if (method == "tot2")
    return graph.bestOf("answer", "generate", 10).refine(10, size <= 32 ? 2 : size <= 64 ? 6 : tot2Rounds);
  return graph.add("answer", "generate").score("answer");
}

}  // namespace thoughtgraph
