#include "wording.h"

#include <vector>

#include "../../../core/text.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/letters.h"
#include "../../../text/line_kinds.h"

namespace thoughtgraph::merging::review {
namespace {

constexpr std::string_view kMarker = "[conflict:";

}  // namespace

bool isMarker(std::string_view text) { return startsWithIgnoringCase(text, kMarker); }

std::string_view alternativeIn(std::string_view marker, std::string_view version) {
  if (!isMarker(marker)) return {};
  marker.remove_prefix(kMarker.size());
  if (marker.ends_with(']')) marker.remove_suffix(1);
  const std::string words = foldedText(version);
  std::string_view longest;
  for (std::string_view alternative : split(marker, '|')) {
    if (alternative.ends_with('\\')) alternative.remove_suffix(1);
    alternative = trim(alternative);
    if (alternative.size() > longest.size() && contains(words, foldedText(alternative))) longest = alternative;
  }
  return longest;
}

std::string fitted(std::string_view words, std::string_view old, bool isInRow) {
  const bool isRow = kindOfLine(words) == LineKind::Row;
  if (isRow && kindOfLine(old) == LineKind::Row) return std::string(words);
  std::string text(words.substr(labelSizeOf(words)));
  if (isRow) {
    std::vector<std::string> cells;
    for (const std::string_view cell : blocks::cellsOf(trim(words))) {
      if (!cell.empty()) cells.emplace_back(cell);
    }
    text = join(cells, ", ");
  }
  if (!isInRow) return std::string(old.substr(0, labelSizeOf(old))) + text;
  std::string cell;
  for (const char c : singleLine(text)) {
    if (c == '|' && !cell.ends_with('\\')) cell += '\\';
    cell += c;
  }
  return old.starts_with('|') ? "| " + cell + " |" : cell;
}

}  // namespace thoughtgraph::merging::review
