#include "number_format.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../core/text.h"
#include "hash.h"

namespace thoughtgraph::prose {
namespace {

using Place = NumberFormat::Place;

constexpr std::string_view kDigits = "0123456789";
constexpr size_t kNowhere = std::string_view::npos;

/// Digits that stand where numbering does.
struct Label {
  std::string_view digits;
  Place place;
  /// It may be the end of the sentence on the line above.
  bool mayBeWrapped;
};

Hash keyOf(std::string_view digits, Place place) { return mixed(hashOf(digits), static_cast<uint64_t>(place)); }

Table marksByWord() {
  Table marks;
  for (const std::string_view word : split("the and is of are", ' ')) marks[hashOf(word)] = '.';
  for (const std::string_view word :
       split("der die das und ist le la les est et el los del una não uma il di het een и в на", ' '))
    marks[hashOf(word)] = ',';
  return marks;
}

/// Goes by numbers such as 4,50 and, as most texts have none, by the commonest words of some languages.
char decimalMarkOf(std::span<const std::string_view> texts) {
  static const Table kMarks = marksByWord();
  size_t points = 0;
  size_t commas = 0;
  for (const std::string_view text : texts) {
    for (const std::string_view word : split(text, ' ')) {
      if (word.empty()) continue;
      if (word.size() <= 4) {
        const auto found = kMarks.find(hashOf(lowercase(word)));
        if (found != kMarks.end()) ++(found->second == ',' ? commas : points);
      }
      if (std::ranges::none_of(word, isDigit)) continue;
      const size_t mark = word.find_first_of(".,");
      if (mark == kNowhere || mark == 0 || !isDigit(word[mark - 1])) continue;
      const std::string_view number = word.substr(0, word.find_first_not_of("0123456789.,", mark));
      const size_t end = number.find_last_of(kDigits);
      const size_t last = number.find_last_of(".,", end);
      if (last != kNowhere && end - last <= 2) ++(number[last] == ',' ? commas : points);
    }
  }
  if (4 * commas <= points) return '.';
  return 4 * points <= commas ? ',' : '\0';
}

void findLabels(std::string_view line, std::string_view above, std::vector<Label>& labels) {
  const size_t first = line.find_first_not_of(" \t#*->(");
  const bool isUnfinished = !above.empty() && isLower(above.back()) && std::ranges::count(above, ' ') >= 3 &&
                            !above.starts_with('#') && !isDigit(above.front());
  const auto nextDigit = [&](size_t from) {
    return static_cast<size_t>(std::ranges::find_if(line.substr(from), isDigit) - line.begin());
  };
  for (size_t at = nextDigit(0); at < line.size();) {
    std::string_view digits = line.substr(at, line.find_first_not_of("0123456789.", at) - at);
    digits = digits.substr(0, digits.find_last_of(kDigits) + 1);
    const size_t end = at + digits.size();
    if (line.substr(end).starts_with(')')) labels.push_back({digits, Place::BeforeBracket, false});
    if (at == first || line.substr(0, at).ends_with(". "))
      labels.push_back({digits, Place::Start, at == 0 && isUnfinished});
    at = nextDigit(end);
  }
}

/// Whether the label starts a sequence, or has a neighbour or a parent among `all`.
bool fits(const Label& label, const Table& all) {
  const size_t point = label.digits.rfind('.');
  const bool isNested = point != kNowhere;
  const std::string stem(label.digits.substr(0, isNested ? point + 1 : 0));
  const std::string_view last = label.digits.substr(stem.size());
  if (last.size() > 3) return false;
  if (label.place == Place::Start && (isNested ? stem.find('.') != point : !label.mayBeWrapped)) return true;
  size_t number = 0;
  for (const char digit : last) number = (number * 10) + static_cast<size_t>(digit - '0');
  const auto has = [&](std::string_view digits) { return all.contains(keyOf(digits, label.place)); };
  if (isNested && last.size() == 1 && (number <= 1 || has(label.digits.substr(0, point)))) return true;
  if (last.starts_with('0')) return false;
  if (number == 1 && label.place == Place::Start) return true;
  return has(stem + std::to_string(number - 1)) || has(stem + std::to_string(number + 1)) ||
         has(std::string(label.digits) + ".1");
}

}  // namespace

NumberFormat::NumberFormat(std::span<const std::string_view> texts) : decimalMark(decimalMarkOf(texts)) {
  addLabels(texts);
  for (const std::string_view text : texts) {
    for (const std::string_view line : split(text, '\n'))
      gluesBullets |= line.size() > 1 && line[0] == '-' && (isLower(line[1]) || isUpper(line[1]));
  }
}

NumberFormat::NumberFormat(std::span<const std::string_view> merged, NumberFormat sources)
    : NumberFormat(std::move(sources)) {
  addLabels(merged);
}

void NumberFormat::addLabels(std::span<const std::string_view> texts) {
  std::vector<Label> found;
  for (const std::string_view text : texts) {
    std::string_view above;
    for (const std::string_view line : split(text, '\n')) {
      findLabels(trim(line), above, found);
      above = trim(line);
    }
  }
  Table all;
  for (const Label& label : found) all.emplace(keyOf(label.digits, label.place), 0);
  // What is already known stays. Of the rest, one place where a label fits speaks for all its places.
  for (const Label& label : found) {
    if (fits(label, all)) labels_.emplace(keyOf(label.digits, label.place), 1);
  }
  for (const Label& label : found) labels_.emplace(keyOf(label.digits, label.place), 0);
}

std::optional<bool> NumberFormat::isInSequence(std::string_view digits, Place place) const {
  const auto found = labels_.find(keyOf(digits, place));
  if (found == labels_.end()) return std::nullopt;
  return found->second != 0;
}

}  // namespace thoughtgraph::prose
