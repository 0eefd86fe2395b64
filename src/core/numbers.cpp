#include "numbers.h"

#include <algorithm>

#include "json.h"
#include "text.h"

namespace thoughtgraph {

std::string formatNumbers(const Numbers& numbers) {
  std::string out = "[";
  for (const double number : numbers) {
    if (out.size() > 1) out += ", ";
    out += formatNumber(number);
  }
  return out += ']';
}

void sortNumbers(Numbers& numbers) { std::sort(numbers.begin(), numbers.end()); }

std::optional<Numbers> parseNumbers(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  text = trim(text.substr(1, text.size() - 2));
  Numbers numbers;
  if (text.empty()) return numbers;
  for (const std::string_view item : split(text, ',')) {
    const auto number = parseNumber(trim(item));
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace thoughtgraph
