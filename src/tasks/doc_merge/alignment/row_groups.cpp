#include "row_groups.h"

#include <algorithm>

#include "../../../text/blocks/lines.h"

namespace thoughtgraph::merging {
namespace {

using blocks::Block;
using prose::kNone;

bool repeatsAName(std::string_view text, const std::vector<Block>& blocks, Span rows) {
  prose::Table names;
  for (size_t i = rows.start; i < rows.end; ++i) {
    if (!names.emplace(prose::hashOf(nameOfRow(blocks[i].span.of(text))), 0).second) return true;
  }
  return false;
}

void groupTable(std::string_view text, std::vector<Block>& blocks, Span rows) {
  size_t category = kNone;
  size_t named = kNone;
  // Where every name is unique, a row with only a name is more likely one that is not filled in yet.
  const bool needsCategories = repeatsAName(text, blocks, rows);
  for (size_t i = rows.start; i < rows.end; ++i) {
    const std::vector<std::string_view> cells = blocks::cellsOf(blocks[i].span.of(text));
    const bool isAlone = cells.size() > 1 && std::all_of(cells.begin() + 1, cells.end(),
                                                         [](std::string_view cell) { return cell.empty(); });
    if (cells[0].empty()) {
      if (named != kNone) blocks[i].parent = named;
      continue;
    }
    named = i;
    if (isAlone && (needsCategories || cells[0].starts_with("**"))) {
      category = i;
    } else if (category != kNone) {
      blocks[i].parent = category;
    }
  }
}

}  // namespace

void groupRows(std::string_view text, std::vector<Block>& blocks) {
  for (size_t start = 0; start < blocks.size(); ++start) {
    size_t end = start;
    while (end < blocks.size() && blocks[end].kind == Block::Kind::Row) ++end;
    groupTable(text, blocks, {start, end});
    start = end;
  }
}

std::string_view nameOfRow(std::string_view row) {
  for (const std::string_view cell : blocks::cellsOf(row)) {
    if (!cell.empty()) return cell;
  }
  return {};
}

}  // namespace thoughtgraph::merging
