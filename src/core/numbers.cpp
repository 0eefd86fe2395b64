#include "numbers.h"

#include <algorithm>
#include <cstdint>

#include "json.h"
#include "text.h"

namespace thoughtgraph {

namespace {

// Nearly all numbers are small and whole, and a run reads and writes its lists many times.
constexpr size_t kMostQuickDigits = 9;

char* writeSmallWhole(char* out, uint32_t number) {
  char* end = out + 1;
  for (uint32_t rest = number; rest >= 10; rest /= 10) ++end;
  for (char* at = end; at != out; number /= 10) *--at = static_cast<char>('0' + (number % 10));
  return end;
}

}  // namespace

std::string formatNumbers(const Numbers& numbers) {
  constexpr size_t kLongestEntry = 32;
  std::string out((3 * numbers.size()) + kLongestEntry, '[');
  size_t size = 1;
  for (const double number : numbers) {
    if (size + kLongestEntry > out.size()) out.resize(2 * out.size());
    char* end = out.data() + size;
    if (size > 1) {
      *end++ = ',';
      *end++ = ' ';
    }
    const bool isSmallWhole = number >= 0 && number < 1e9 && number == static_cast<uint32_t>(number);
    end = isSmallWhole ? writeSmallWhole(end, static_cast<uint32_t>(number))
                       : end + formatNumber(number).copy(end, kLongestEntry - 3);
    size = static_cast<size_t>(end - out.data());
  }
  out[size] = ']';
  out.resize(size + 1);
  return out;
}

void sortNumbers(Numbers& numbers) {
  if (!std::ranges::is_sorted(numbers)) std::sort(numbers.begin(), numbers.end());
}

std::optional<Numbers> parseNumbers(std::string_view text) {
  text = trim(text);
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  text = trim(text.substr(1, text.size() - 2));
  Numbers numbers;
  if (text.empty()) return numbers;
  numbers.reserve(static_cast<size_t>(std::ranges::count(text, ',')) + 1);
  for (size_t start = 0; start <= text.size();) {
    if (start < text.size() && text[start] == ' ') ++start;
    size_t end = start;
    uint32_t whole = 0;
    for (; end < text.size() && end - start < kMostQuickDigits && isDigit(text[end]); ++end) {
      whole = (whole * 10) + static_cast<uint32_t>(text[end] - '0');
    }
    if (end > start && (end == text.size() || text[end] == ',')) {
      numbers.push_back(whole);
    } else {
      end = std::min(text.find(',', end), text.size());
      const auto number = parseNumber(trim(text.substr(start, end - start)));
      if (!number) return std::nullopt;
      numbers.push_back(*number);
    }
    start = end + 1;
  }
  return numbers;
}

}  // namespace thoughtgraph
