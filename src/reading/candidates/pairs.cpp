#include "pairs.h"

#include "../choose/cues.h"
#include "../clean/decoration.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestTerm = 80;
constexpr std::string_view kVerbs = " is was appears appeared occurs occurred mentioned named ";

bool hasLetter(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return isWordByte(c) && !isDigit(c); });
}

std::string_view wordAt(std::string_view text, size_t at) {
  return text.substr(at, skipWhile(text, at, isLetter) - at);
}

/// Past what stands between a term and its count, or `at` if nothing of the kind does.
size_t afterLink(std::string_view line, size_t at) {
  if (isAnyOf(line[at], ":=|(\t"))
    return skipWhile(line, at, [](char c) { return isAnyOf(c, ":=>|(\"") || isBlank(c); });
  if (line[at] == '-' && !isWordByte(byteAt(line, at + 1))) {
    return skipWhile(line, at, [](char c) { return isAnyOf(c, "->") || isBlank(c); });
  }
  if (line[at] == ',' && at + 1 < line.size() && skipWhile(line, at + 1, isDigit) == line.size()) return at + 1;
  size_t end = at;
  while (byteAt(line, end) == ' ' && (isWordAmong(wordAt(line, end + 1), kVerbs) || wordAt(line, end + 1) == "x")) {
    end += 1 + wordAt(line, end + 1).size();
  }
  return end == at ? at : skipWhile(line, end, isBlank);
}

/// "2", "twice", "1 + 1 = 2 times".
std::optional<NumberToken> countAt(std::string_view line, size_t at) {
  auto count = isDigit(byteAt(line, at)) ? numberAt(line, at) : std::nullopt;
  if (const auto spelled = numberInWords(wordAt(line, at))) count = {*spelled, at + wordAt(line, at).size()};
  while (count) {
    const size_t sign = skipWhile(line, count->end, isBlank);
    const auto more =
        isAnyOf(byteAt(line, sign), "+=") ? numberAt(line, skipWhile(line, sign + 1, isBlank)) : std::nullopt;
    if (!more) break;
    count = {more->value + (line[sign] == '+' ? count->value : 0), more->end};
  }
  if (!count) return std::nullopt;
  const size_t unit = skipWhile(line, count->end, isBlank);
  if (isWordAmong(wordAt(line, unit), " x time times mention mentions occurrence occurrences ")) {
    count->end = unit + wordAt(line, unit).size();
  }
  return count;
}

std::optional<Pair> pairAt(std::string_view line, size_t at, bool isFirst) {
  const auto isPadding = [](char c) { return isBlank(c) || isQuote(c) || c == '|'; };
  size_t start = skipWhile(line, at, isPadding);
  for (size_t end = start + 1; end < line.size() && end - at < kLongestTerm; ++end) {
    size_t linkEnd = afterLink(line, end);
    // "Peru is named twice and Oman once" says the verb only the first time.
    if (linkEnd == end && !isFirst && line[end] == ' ') ++linkEnd;
    if (linkEnd == end) continue;
    if (isWordAmong(wordAt(line, linkEnd), kVerbs)) linkEnd = afterLink(line, linkEnd - 1);
    const auto count = countAt(line, linkEnd);
    const Span term{start, std::max(start, skipBackWhile(line, end, isPadding))};
    const size_t next = count ? skipWhile(line, count->end, [](char c) { return isBlank(c) || isAnyOf(c, ")\""); }) : 0;
    const bool isTerm = hasLetter(term.of(line));
    const bool isLinked = afterLink(line, end) > end || (count && isLetter(line[count->end - 1]));
    // Words may follow a count that has its unit: "Peru: 2 times in all".
    const bool hasUnit = count && line[end] != ' ' && isDigit(line[linkEnd]) && isLetter(line[count->end - 1]);
    if (count && isTerm && isLinked &&
        (hasUnit || contains(Span{count->end, next}.of(line), kLongDash) || next == line.size() ||
         isAnyOf(line[next], ",;.|(}-#/") || wordAt(line, next) == "and")) {
      return Pair{term, count->value, next, line[end] == ' ' && wordAt(line, end + 1) != "x"};
    }
    // What came so far was a label, or a table's row number.
    if (isAnyOf(line[end], ":|")) start = skipWhile(line, end + 1, isPadding);
    end = std::max(line[end] == '(' ? skipWhile(line, end, [](char c) { return c == '('; }) - 1 : end, start);
  }
  return std::nullopt;
}

/// "2 x Peru".
std::optional<Pair> countFirst(std::string_view line) {
  const auto count = countAt(line, afterBullet(line, 0));
  if (!count || line[count->end - 1] != 'x') return std::nullopt;
  const Span term{skipWhile(line, count->end, isBlank), line.size()};
  const bool isTerm = term.size() > 0 && term.size() < kLongestTerm && std::ranges::none_of(term.of(line), isDigit);
  return isTerm ? std::optional(Pair{term, count->value, line.size()}) : std::nullopt;
}

}  // namespace

std::vector<Pair> pairsOfLine(std::string_view line) {
  if (const auto pair = countFirst(line)) return {*pair};
  std::vector<Pair> pairs;
  for (size_t at = afterBullet(line, 0); const auto pair = pairAt(line, at, pairs.empty());) {
    pairs.push_back(*pair);
    at = skipWhile(line, pair->end, [](char c) { return isAnyOf(c, ",; "); });
    if (wordAt(line, at) == "and") at += 3;
    if (at == pair->end) break;
  }
  return pairs;
}

std::optional<double> countIn(std::string_view cell) {
  const auto count = countAt(cell, 0);
  const size_t next = count ? skipWhile(cell, count->end, isBlank) : 0;
  return count && (next == cell.size() || cell[next] == '(') ? std::optional(count->value) : std::nullopt;
}

std::optional<size_t> termColumn(const Table& table) {
  for (size_t column = 0; column < table.header.size() && !table.rows.empty(); ++column) {
    const std::string_view cell = table.rows[0][column];
    if (hasLetter(cell) && !countIn(cell) && !table.isHeaded(column, "rank")) return column;
  }
  return std::nullopt;
}

bool namesTotal(std::string_view key) {
  return Words(key.substr(0, kLongestTerm))
      .mention("overall|altogether|all|combined|unique|distinct|different|mentions|occurrences|found|number of");
}

bool isAboutTheAnswer(std::string_view key) {
  const Words words(key.substr(0, kLongestTerm));
  const std::string_view first = words.text().substr(1, words.text().find(' ', 1) - 1);
  return words.endWith("total|totals") || words.mention("in total") ||
         isWordAmong(first,
                     " total sum step sentence paragraph line answer output result error status code note count "
                     "counts number score i there it this that explanation reasoning confidence ");
}

}  // namespace thoughtgraph::reading
