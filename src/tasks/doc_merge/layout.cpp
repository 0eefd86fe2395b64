#include "layout.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../text/blocks/lines.h"
#include "alignment/fingerprints.h"

namespace thoughtgraph::merging {
namespace {

std::string_view spaceBefore(std::string_view text, size_t at) {
  size_t start = at;
  while (start > 0 && isSpace(text[start - 1])) --start;
  return Span{start, at}.of(text);
}

std::string_view spaceAfter(std::string_view text, size_t at) {
  size_t end = at;
  while (end < text.size() && isSpace(text[end])) ++end;
  return Span{at, end}.of(text);
}

bool isOneBreak(std::string_view space) { return std::ranges::count(space, '\n') == 1; }

}  // namespace

std::string Layout::gapBefore(const Slot& slot) const {
  const auto& [passage, bodyStart, number] = slot.blocks.front();
  const std::string_view text = sources_.text(passage.source);
  const std::string_view before = spaceBefore(text, passage.span.start);
  const bool startsLine = before.size() == passage.span.start || contains(before, '\n');
  std::string indent(startsLine ? before.substr(before.rfind('\n') + 1) : "");
  if (!last_) return indent;

  const auto isBefore = [&](const SourceBlock& block) {
    return block.passage.source == passage.source && block.number + 1 == number;
  };
  constexpr size_t kMostSearched = 16;
  const auto searched = last_->blocks.begin() + static_cast<ptrdiff_t>(std::min(last_->blocks.size(), kMostSearched));
  if (std::any_of(last_->blocks.begin(), searched, isBefore)) return std::string(before);

  const bool followsTable = last_->kind == BlockKind::Row || last_->kind == BlockKind::TableHeader;
  if (slot.kind == BlockKind::Row && followsTable) return "\n" + indent;
  if (slot.kind == BlockKind::Continuation && last_->kind != BlockKind::Heading && last_->parent == slot.parent)
    return " ";
  // Lines that were set close in their source stay so.
  const bool isFirst = before.size() == passage.span.start;
  const bool isClose = isOneBreak(before) || ((isFirst || slot.kind != BlockKind::Paragraph) &&
                                              isOneBreak(spaceAfter(text, passage.span.end)));
  const bool mayBeClose =
      slot.kind == last_->kind && slot.kind != BlockKind::Heading && slot.kind != BlockKind::TableHeader;
  return (isClose && mayBeClose ? "\n" : "\n\n") + indent;
}

void Layout::open(size_t slot) { text_ += gapBefore(outline_.slots[slot]); }

void Layout::close(size_t slot) { last_ = &outline_.slots[slot]; }

/// A heading of one source must not seem to stand under a deeper or shallower one of another.
size_t Layout::levelFor(size_t slot, size_t own) {
  constexpr size_t kDeepest = 6;
  const std::vector<size_t> ancestors = ancestorsOf(outline_, slot);
  size_t most = kNone;
  for (; !headings_.empty() && std::ranges::find(ancestors, headings_.back().slot) == ancestors.end();
       headings_.pop_back())
    most = std::min(most, headings_.back().level);
  if (own == 0 && most == kNone) return 0;
  const size_t least = headings_.empty() ? 1 : std::min(kDeepest, headings_.back().level + 1);
  const size_t level = std::max(least, own == 0 ? most : std::min(own, most));
  headings_.push_back({slot, level});
  return level;
}

Span Layout::add(size_t slot, std::string_view words) {
  open(slot);
  const size_t start = text_.size();
  if (outline_.slots[slot].kind == BlockKind::Heading && !contains(words, '\n')) {
    const size_t own = blocks::headingLevel(words);
    const size_t level = levelFor(slot, own);
    if (level > 0) text_.append(level, '#').append(own == 0 ? " " : "");
    words.remove_prefix(own);
  }
  text_ += words;
  close(slot);
  return {start, text_.size()};
}

std::string markerOf(const std::vector<std::string>& names, const std::vector<std::string_view>& wordings,
                     bool isInTable) {
  std::vector<std::string> versions;
  versions.reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) versions.push_back(names[i] + ": " + std::string(wordings[i]));
  return "[Conflict: " + join(versions, isInTable ? " \\| " : " | ") + "]";
}

std::string markedRow(const std::vector<std::string>& names, const std::vector<std::string_view>& rows) {
  std::vector<std::vector<std::string_view>> columns(blocks::cellsOf(rows[0]).size());
  for (const std::string_view row : rows) {
    const std::vector<std::string_view> cells = blocks::cellsOf(row);
    for (size_t i = 0; i < columns.size(); ++i) columns[i].push_back(cells.at(i));
  }
  std::vector<std::string> cells;
  for (const std::vector<std::string_view>& column : columns) {
    const bool agrees =
        std::ranges::all_of(column, [&](std::string_view cell) { return keyOf(cell) == keyOf(column[0]); });
    cells.push_back(agrees ? std::string(column[0]) : markerOf(names, column, true));
  }
  return rows[0].starts_with('|') ? "| " + join(cells, " | ") + " |" : join(cells, " | ");
}

}  // namespace thoughtgraph::merging
