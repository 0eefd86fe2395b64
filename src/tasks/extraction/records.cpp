#include "records.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../text/blocks/lines.h"
#include "things.h"

namespace thoughtgraph::extraction {
namespace {

/// The line that has the offset, as far as it lies in `within`.
Span lineAt(size_t at, std::string_view text, Span within) {
  const size_t start = within.start + Span{within.start, at}.of(text).rfind('\n') + 1;
  return {start, start + std::min(Span{start, within.end}.of(text).find('\n'), within.end - start)};
}

/// A comma or semicolon as prose never has it: with no space after it, and not within a figure. 0 if there is none.
char separatorOf(std::string_view line) {
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    const char next = line[line[at + 1] == '"' && at + 2 < line.size() ? at + 2 : at + 1];
    const bool isInFigure = line[at] == ',' && isDigit(line[at - 1]) && isDigit(next);
    const bool startsCell = isAlphanumeric(next) || (next == '-' && at + 2 < line.size() && isDigit(line[at + 2]));
    if (contains(",;", line[at]) && startsCell && !isInFigure) return line[at];
  }
  return 0;
}

std::vector<Span> cellsOf(Span line, std::string_view text, char separator) {
  std::vector<Span> cells{line};
  bool isQuoted = false;
  for (size_t at = line.start; at < line.end; ++at) {
    isQuoted = isQuoted != (text[at] == '"');
    if (isQuoted || text[at] != separator) continue;
    cells.back().end = at;
    cells.push_back({at + 1, line.end});
  }
  return cells;
}

/// "2. " or "2) ".
bool isNumbered(std::string_view line) {
  const size_t end = line.find_first_not_of("0123456789");
  return end > 0 && end <= 3 && (line.substr(end).starts_with(". ") || line.substr(end).starts_with(") "));
}

bool isRecord(std::string_view line) {
  constexpr size_t kLongestEntry = 160;
  if (line.find_first_of("|\t") != std::string_view::npos || separatorOf(line) != 0) return true;
  const std::string_view entry = trim(line);
  return !entry.empty() && entry.size() <= kLongestEntry &&
         (blocks::bulletSize(entry) > 0 || isNumbered(entry) || isDigit(entry.back()));
}

}  // namespace

Span recordAt(Span place, std::string_view text, Span part) {
  if (place.start < part.start || place.end > part.end) return {};
  const Span line = lineAt(place.start, text, part);
  return isRecord(line.of(text)) ? line : Span();
}

std::vector<Span> cellsAt(Span place, std::string_view text) {
  // So that a text without line breaks is not read through for each value.
  constexpr size_t kReach = 2000;
  const Span near{place.start - std::min(place.start, kReach), std::min(text.size(), place.end + kReach)};
  const Span line = lineAt(place.start, text, near);
  const char separator = separatorOf(line.of(text));
  if (separator == 0 || place.end > line.end) return {};
  std::vector<Span> cells = cellsOf(line, text, separator);
  const auto isAlike = [&](size_t at) {
    return cellsOf(lineAt(at, text, near), text, separator).size() == cells.size();
  };
  if (!(line.start > near.start && isAlike(line.start - 1)) && !(line.end < near.end && isAlike(line.end + 1)))
    return {};
  std::erase_if(cells, [&](Span cell) { return !overlap(cell, place); });
  return cells;
}

}  // namespace thoughtgraph::extraction
