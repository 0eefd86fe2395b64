#include "inventory.h"

#include <algorithm>

#include "../../../core/text.h"
#include "../../../text/blocks/lines.h"
#include "fingerprints.h"
#include "row_groups.h"

namespace thoughtgraph::merging {

using prose::Hash;
using prose::mixed;
using prose::Table;

Inventory::Inventory(const Sources& sources, size_t mostTokens) : sources_(sources) {
  for (size_t source = 0; source < sources.size(); ++source) read(source, mostTokens);
  addKeys();
  findTitles();
  indexWords();
}

void Inventory::read(size_t source, size_t mostTokens) {
  const size_t first = entries_.size();
  std::vector<blocks::Block> all = blocks::blocksOf(sources_.text(source), mostTokens);
  groupRows(sources_.text(source), all);
  for (blocks::Block& block : all) {
    if (block.parent != kNone) block.parent += first;
    weights_.push_back(weights_.back() + (block.kind == BlockKind::Heading ? 0 : block.span.size()));
    entries_.push_back({std::move(block), source, 0, entries_.size() + 1});
  }
  for (size_t i = entries_.size(); i-- > first;) {
    const size_t parent = entries_[i].parent;
    if (parent != kNone) entries_[parent].end = std::max(entries_[parent].end, entries_[i].end);
  }
  starts_.push_back(entries_.size());
}

/// A key ignores the label, so that a renumbered clause still matches. The label is kept where it alone tells blocks
/// apart ("1.2 Fixes" and "1.3 Fixes" in one text), and in short entries such as "1. Alice".
void Inventory::addKeys() {
  Table lastUse;
  Table repeated;
  for (size_t i = 0; i < size(); ++i) {
    Entry& entry = entries_[i];
    const bool isHeading = entry.kind == BlockKind::Heading;
    std::string_view body = bodyOf(i);
    if (isHeading || entry.kind == BlockKind::TableHeader) body = trim(body.substr(0, body.find('\n')));
    if (isHeading && body.ends_with('.')) body.remove_suffix(1);
    entry.key = entry.kind == BlockKind::Code ? prose::hashOf(body) : keyOf(body, isHeading);
    if (blocks::startsWithPlusSign(textOf(i))) entry.key = mixed(entry.key, '+');
    if (entry.label.empty()) continue;
    const Hash place = mixed(mixed(entry.key, entry.source), entry.parent);
    if (!lastUse.emplace(place, i).second) repeated.emplace(entry.key, 0);
  }
  for (size_t i = 0; i < size(); ++i) {
    Entry& entry = entries_[i];
    const std::string_view body = bodyOf(i);
    const bool isEntry = entry.kind == BlockKind::Clause && std::ranges::count(body, ' ') < 3 && body.size() < 30 &&
                         !blocks::endsSentence(body) && !blocks::isLeadIn(body);
    if (!entry.label.empty() && (body.empty() || isEntry || repeated.contains(entry.key)))
      entry.key = mixed(entry.key, prose::hashOf(textOf(i).substr(0, entry.bodyStart - entry.span.start)));
    firstWithKey_.emplace(entry.key, i);
  }
}

/// A title is a first heading that no other outranks, and that is an ordinary heading in no source.
void Inventory::findTitles() {
  for (size_t source = 0; source < sources_.size(); ++source) {
    const Span range = rangeOf(source);
    if (range.size() == 0) continue;
    Entry& first = entries_[range.start];
    const bool isMarkdown = blocks::headingLevel(textOf(range.start)) > 0;
    first.isTitle = first.kind == BlockKind::Heading && first.label.empty() && (!isMarkdown || first.end == range.end);
  }
  Table ordinary;
  for (const Entry& entry : entries_) {
    if (entry.kind != BlockKind::Heading || entry.isTitle) continue;
    // A title may be printed again further down.
    const Entry& first = entries_[starts_[entry.source]];
    if (!first.isTitle || first.key != entry.key) ordinary.emplace(entry.key, 0);
  }
  for (Entry& entry : entries_) entry.isTitle = entry.isTitle && !ordinary.contains(entry.key);
}

/// The index leaves out blocks that every source has, which match by key, and the last source, since only earlier
/// sources are searched.
void Inventory::indexWords() {
  words_.resize(size());
  nearest_.resize(size());
  std::vector<size_t> sourcesWith(size());
  std::vector<size_t> lastSource(size(), kNone);
  for (size_t i = 0; i < size(); ++i) {
    const size_t first = firstCopyOf(i);
    if (std::exchange(lastSource[first], entries_[i].source) != entries_[i].source) ++sourcesWith[first];
  }
  std::vector<prose::Words> sets(starts_[sources_.size() - 1]);
  for (size_t i = 0; i < sets.size(); ++i) {
    if (sourcesWith[i] > 0 && sourcesWith[i] < sources_.size()) sets[i] = wordsOf(i);
  }
  index_.emplace(std::move(sets));
}

std::string_view Inventory::textOf(size_t block) const {
  return entries_[block].span.of(sources_.text(entries_[block].source));
}

std::string_view Inventory::bodyOf(size_t block) const {
  return entries_[block].body().of(sources_.text(entries_[block].source));
}

std::vector<size_t> Inventory::outermostIn(Span range) const {
  std::vector<size_t> outermost;
  for (size_t i = range.start; i < range.end; i = entries_[i].end) outermost.push_back(i);
  return outermost;
}

prose::Words Inventory::wordsOf(size_t block) const {
  if (words_[block].empty()) words_[block] = stemsOf(bodyOf(block));
  return words_[block];
}

const std::vector<size_t>& Inventory::nearest(size_t block) const {
  const size_t limit = starts_[entries_[block].source];
  if (limit > 0 && nearest_[block].empty()) nearest_[block] = index_->nearest(wordsOf(block), limit);
  return nearest_[block];
}

}  // namespace thoughtgraph::merging
