#include "excerpts.h"

#include <algorithm>
#include <numeric>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/tokens.h"
#include "../../../text/prose/likeness.h"

namespace thoughtgraph::merging {
namespace {

constexpr size_t kTagTokens = 20;
constexpr size_t kGapTokens = 3;

/// A line break where the block had one before it, with its indentation; a space within a paragraph.
std::string gapBefore(const Passage& passage, const Sources& sources) {
  constexpr size_t kDeepestIndent = 8;
  const std::string_view before = sources.text(passage.source).substr(0, passage.span.start);
  const std::string_view space = before.substr(before.find_last_not_of(" \t\r\n") + 1);
  const auto breaks = std::ranges::count(space, '\n');
  if (breaks == 0) return space.empty() ? "" : " ";
  return (breaks == 1 ? "\n" : "\n\n") + std::string(space.substr(space.rfind('\n') + 1, kDeepestIndent));
}

class Sectioning {
 public:
  Sectioning(const Outline& outline, const Sources& sources, size_t tokens)
      : outline_(outline),
        sources_(sources),
        tokens_(tokens),
        hasPair_(outline.slots.size()),
        isFused_(hasPair_.size()),
        followsItsPair_(hasPair_.size()) {
    for (const Pair& pair : outline.pairs) {
      if (pair.isFused) isFused_[pair.first] = isFused_[pair.second] = true;
      if (pair.isRenumbered || pair.second != pair.first + 1) continue;
      hasPair_[pair.first] = followsItsPair_[pair.second] = true;
    }
    for (const Pair& pair : outline.pairs) {
      if (pair.isRenumbered) isFused_[pair.first] = isFused_[pair.second] = true;
    }
  }

  std::vector<Span> cut() {
    for (size_t slot = 0; slot < outline_.slots.size(); ++slot) {
      if (!isWritable(slot) || costOf(slot, true) > tokens_) {
        close(slot, slot + 1);
        continue;
      }
      const bool goesOn = slot > start_ && outline_.slots[slot].parent == outline_.slots[start_].parent;
      // Two wordings of one thing go to one section if they can.
      const size_t cost =
          costOf(slot, false) + (hasPair_[slot] && !followsItsPair_[slot] ? costOf(slot + 1, false) : 0);
      if (!goesOn || used_ + cost > tokens_) close(slot, slot);
      used_ += costOf(slot, false);
      present_.emplace(sourceOf(slot), 0);
    }
    close(outline_.slots.size(), 0);
    return std::move(sections_);
  }

 private:
  size_t sourceOf(size_t slot) const { return outline_.slots[slot].blocks.front().passage.source; }

  /// Headings, tables and code are always copied, so that no structure is lost.
  bool isWritable(size_t index) const {
    const Slot& slot = outline_.slots[index];
    if (slot.kind == BlockKind::Heading || slot.kind == BlockKind::TableHeader || slot.kind == BlockKind::Code)
      return false;
    if (!sources_.instruction.empty()) return true;
    const bool isSettled = slot.blocks.size() > 1 && !hasPair_[index] && !followsItsPair_[index];
    return slot.kind != BlockKind::Row && !slot.hasChildren && !isFused_[index] && !isSettled;
  }

  size_t costOf(size_t slot, bool isAlone) const {
    const size_t source = sourceOf(slot);
    const size_t tags = isAlone || !present_.contains(source) ? kTagTokens + estimateTokens(sources_.name(source)) : 0;
    return tags + kGapTokens + estimateTokens(escapeTags(textOf(outline_.slots[slot], sources_)));
  }

  void close(size_t end, size_t next) {
    if (present_.size() > (sources_.instruction.empty() ? 1 : 0)) sections_.push_back({start_, end});
    present_ = {};
    used_ = 0;
    start_ = next;
  }

  const Outline& outline_;
  const Sources& sources_;
  size_t tokens_;
  std::vector<bool> hasPair_;
  std::vector<bool> isFused_;  ///< or settled in code
  std::vector<bool> followsItsPair_;
  std::vector<Span> sections_;
  size_t start_ = 0;
  size_t used_ = 0;
  prose::Table present_;  ///< the sources of the open section
};

}  // namespace

Excerpts::Excerpts(const Value& texts) : texts_(texts), sources_(texts.items().size()) {
  std::iota(sources_.begin(), sources_.end(), size_t{0});
  for (const size_t source : sources_) names_.push_back("Doc" + std::to_string(source + 1));
}

Excerpts::Excerpts(const Sources& sources) : Excerpts(sources.texts()) { name(sources); }

Excerpts::Excerpts(const Outline& outline, Span slots, const Sources& sources) {
  std::vector<uint64_t> order;
  for (size_t slot = slots.start; slot < slots.end; ++slot)
    order.push_back(prose::paired(outline.slots[slot].blocks.front().passage.source, slot));
  prose::makeSet(order);
  std::vector<std::string> texts;
  for (const uint64_t entry : order) {
    const Passage& passage = outline.slots[prose::lowOf(entry)].blocks.front().passage;
    if (sources_.empty() || sources_.back() != passage.source) {
      sources_.push_back(passage.source);
      texts.emplace_back();
      pieces_.emplace_back();
    } else {
      texts.back() += gapBefore(passage, sources);
    }
    pieces_.back().push_back({texts.back().size(), passage.span});
    texts.back() += sources.text(passage);
  }
  texts_ = Value::arrayOf(texts);
  name(sources);
}

void Excerpts::name(const Sources& sources) {
  const bool hasEveryTag = sources_.back() + 1 == sources_.size();
  names_.clear();
  for (const size_t source : sources_)
    names_.push_back(hasEveryTag && !sources.isNamed(source) ? "Doc" + std::to_string(source + 1)
                                                             : sources.name(source));
}

std::vector<std::string_view> Excerpts::views() const {
  std::vector<std::string_view> views;
  for (const Value& text : texts_.items()) views.emplace_back(text.text());
  return views;
}

Passage Excerpts::passageAt(size_t excerpt, Span span) const {
  if (pieces_.empty()) return {sources_[excerpt], span};
  const auto pieceAt = [&](size_t offset) {
    return *(std::ranges::upper_bound(pieces_[excerpt], offset, {}, &Piece::start) - 1);
  };
  const auto moved = [](const Piece& piece, size_t offset) {
    return piece.original.start + std::min(offset - piece.start, piece.original.size());
  };
  const size_t start = moved(pieceAt(span.start), span.start);
  const size_t end = moved(pieceAt(std::max(span.start + 1, span.end) - 1), span.end);
  return {sources_[excerpt], {start, end < start ? pieceAt(span.start).original.end : end}};
}

size_t tokensOfExcerpt(std::string_view text) { return estimateTokens(escapeTags(text)) + kTagTokens; }

std::vector<Span> sectionsOf(const Outline& outline, const Sources& sources, size_t tokens) {
  return Sectioning(outline, sources, tokens).cut();
}

}  // namespace thoughtgraph::merging
