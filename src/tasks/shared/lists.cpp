#include "lists.h"

#include <algorithm>

#include "../../core/prompt.h"
#include "../../core/text.h"

namespace thoughtgraph {

std::vector<Numbers> inParts(const Numbers& numbers, size_t size) {
  std::vector<Numbers> parts(1);
  for (const double number : numbers) {
    if (parts.back().size() == size) parts.emplace_back();
    parts.back().push_back(number);
  }
  return parts;
}

Numbers numbersOf(const Field& list) {
  auto numbers = parseNumbers(list.value().text());
  if (!numbers) list.expected("a list of numbers in a string, such as \"[3, 1, 2]\"");
  return std::move(*numbers);
}

std::string shownList(const Field& list) {
  const auto numbers = parseNumbers(list.text());
  return numbers ? formatNumbers(*numbers) : inlined(list.text());
}

std::string listLine(std::string_view label, const Field& list) {
  const Numbers numbers = numbersOf(list);
  return std::string(label) + " (" + counted(numbers.size(), "number") + "): " + formatNumbers(numbers);
}

std::string splitListPrompt(const Field& list) {
  const size_t parts = std::max<size_t>(1, (numbersOf(list).size() + kListPartSize - 1) / kListPartSize);
  return renderPrompt(
      "shared/split_list",
      {{"input", listLine("Input", list)}, {"parts", counted(parts, "list")}, {"size", std::to_string(kListPartSize)}});
}

}  // namespace thoughtgraph
