#include "line_kinds.h"

#include <algorithm>

#include "../core/text.h"
#include "blocks/labels.h"
#include "blocks/lines.h"

namespace thoughtgraph {
namespace {

size_t afterBlanks(std::string_view line, size_t at) {
  return std::min(line.find_first_not_of(" \t", at), line.size());
}

/// A bare number, as in "12 Mill Lane", is no label.
size_t itemLabelSize(std::string_view line) {
  if (const size_t bullet = blocks::bulletSize(line)) return bullet;
  const auto label = blocks::labelAt(line);
  if (!label) return 0;
  return label->isSure || line.substr(0, label->size).find_first_of(".)") != std::string_view::npos ? label->size : 0;
}

}  // namespace

LineKind kindOfLine(std::string_view line) {
  line.remove_prefix(afterBlanks(line, 0));
  if (blocks::headingLevel(line) > 0) return LineKind::Heading;
  if (itemLabelSize(line) > 0) return LineKind::Item;
  // The first bar comes early, and a line may be very long.
  constexpr size_t kLongestCell = 1000;
  const bool isRow = blocks::looksLikeRow(line.substr(0, kLongestCell)) || isTableRule(line.substr(0, kLongestCell));
  return isRow ? LineKind::Row : LineKind::Prose;
}

size_t labelSizeOf(std::string_view line) {
  size_t at = afterBlanks(line, 0);
  at = afterBlanks(line, at + blocks::headingLevel(line.substr(at)));
  return at + itemLabelSize(line.substr(at));
}

bool isTableRule(std::string_view row) {
  return row.find_first_not_of("|-: \t") == std::string_view::npos && contains(row, '-') && contains(row, '|');
}

std::vector<Span> unwrappedLinesOf(std::string_view text) {
  std::vector<Span> lines;
  std::string_view last;
  for (const blocks::Line& line : blocks::linesOf(text)) {
    const std::string_view words = line.span.of(text);
    // Blocks leave short lines apart, but here half a sentence is the worse mistake.
    const bool goesOn = !line.followsBlank && isLower(words.front()) && kindOfLine(words) == LineKind::Prose &&
                        !blocks::endsSentence(last) && blocks::headingLevel(last) == 0 && !blocks::looksLikeRow(last);
    if (!goesOn) lines.push_back({line.span.start - line.indent, 0});
    lines.back().end = line.span.end;
    last = words;
  }
  return lines;
}

}  // namespace thoughtgraph
