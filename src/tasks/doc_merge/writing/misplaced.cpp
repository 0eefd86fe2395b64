#include "misplaced.h"

#include <algorithm>

#include "../../../core/text.h"
#include "../../../text/blocks/blocks.h"
#include "../../../text/blocks/lines.h"
#include "../alignment/fingerprints.h"

namespace thoughtgraph::merging {
namespace {

using blocks::Block;
using prose::mixed;

/// A text's blocks, each with a key that ignores its label. A row's ignores the order of its cells.
struct KeyedBlocks {
  explicit KeyedBlocks(std::string_view whole) : text(whole), blocks(blocks::blocksOf(whole)) {
    for (const Block& block : blocks) {
      const std::string_view body = block.body().of(text);
      Hash key = 0;
      if (block.kind == Block::Kind::Row) {
        for (const std::string_view cell : blocks::cellsOf(body)) key += keyOf(cell);
      } else {
        key = keyOf(body.substr(0, body.find_last_not_of(".:") + 1), true);
      }
      keys.push_back(key);
      const auto [place, isNew] = byKey.emplace(key, keys.size() - 1);
      if (!isNew) place->second = kNone;
    }
  }

  /// The one block with this key, or kNone.
  size_t onlyWith(Hash key) const { return byKey.contains(key) ? byKey.at(key) : kNone; }

  /// A long lead-in, such as "… and the parties agree as follows:", says nothing of what stands under it.
  bool governs(size_t block) const {
    constexpr size_t kLongestLeadIn = 60;
    const std::string_view own = blocks[block].span.of(text);
    return blocks[block].kind == Block::Kind::Heading ||
           (blocks::isLeadIn(own) && (own.size() <= kLongestLeadIn || contains(own, " not")));
  }

  /// The nearest heading or lead-in above a block, or kNone.
  size_t headingOf(size_t block) const {
    size_t above = blocks[block].parent;
    while (above != kNone && !governs(above)) above = blocks[above].parent;
    return above;
  }

  bool standsUnder(size_t block, Hash key) const {
    for (size_t above = headingOf(block); above != kNone; above = headingOf(above)) {
      if (keys[above] == key) return true;
    }
    return false;
  }

  std::vector<std::string_view> cellsOf(size_t block) const {
    const std::string_view row = blocks[block].span.of(text);
    return blocks::cellsOf(row.substr(0, row.find('\n')));
  }

  std::string_view text;
  std::vector<Block> blocks;
  std::vector<Hash> keys;
  Table byKey;
};

/// Whether a column that both tables name has another value in the two rows.
bool changesColumns(const KeyedBlocks& source, size_t row, const KeyedBlocks& answer, size_t written) {
  const auto [names, cells] = std::pair(answer.cellsOf(answer.blocks[written].parent), answer.cellsOf(written));
  Table byName;
  for (size_t i = 0; i < std::min(names.size(), cells.size()); ++i) {
    if (!byName.emplace(keyOf(names[i], true), i).second) return false;
  }
  const auto [ownNames, ownCells] = std::pair(source.cellsOf(source.blocks[row].parent), source.cellsOf(row));
  for (size_t i = 0; i < std::min(ownNames.size(), ownCells.size()); ++i) {
    const auto column = byName.find(keyOf(ownNames[i], true));
    if (column != byName.end() && keyOf(cells[column->second]) != keyOf(ownCells[i])) return true;
  }
  return false;
}

/// The first clause that ends after an offset of a text.
size_t clauseAt(const Clauses& clauses, size_t text, size_t offset) {
  size_t low = 0;
  for (size_t high = clauses.size() - 1; low < high;) {
    const size_t middle = (low + high) / 2;
    const bool isBefore = std::pair(clauses[middle].text, clauses[middle].span.end) <= std::pair(text, offset);
    (isBefore ? low : high) = isBefore ? middle + 1 : middle;
  }
  return low;
}

}  // namespace

void addMisplaced(const Comparison& comparison, std::vector<Finding>& findings) {
  if (comparison.answer.size() == 0 || comparison.sources.size() == 0) return;
  const KeyedBlocks answer(comparison.answer.texts.front());
  std::vector<KeyedBlocks> sources;
  // A block that any source has where the answer does is in its place.
  Table placings;
  for (const std::string_view text : comparison.sources.texts) {
    const KeyedBlocks& source = sources.emplace_back(text);
    for (size_t i = 0; i < source.blocks.size(); ++i) {
      if (source.headingOf(i) != kNone) placings.emplace(mixed(source.keys[i], source.keys[source.headingOf(i)]), 0);
    }
  }
  for (size_t text = 0; text < sources.size(); ++text) {
    const KeyedBlocks& source = sources[text];
    for (size_t i = 0; i < source.blocks.size(); ++i) {
      const size_t written = answer.onlyWith(source.keys[i]);
      if (written == kNone || source.onlyWith(source.keys[i]) != i || source.governs(i)) continue;
      const auto add = [&](prose::Change change, size_t original, size_t instead) {
        findings.push_back(
            {Finding::Kind::ChangedMeaning, Finding::Weight::Fault,
             clauseAt(comparison.sources, text, source.blocks[i].span.start), source.blocks[original].span,
             clauseAt(comparison.answer, 0, answer.blocks[written].span.start), answer.blocks[instead].span, change});
      };
      const bool areRows = source.blocks[i].kind == Block::Kind::Row && answer.blocks[written].kind == Block::Kind::Row;
      if (areRows && changesColumns(source, i, answer, written))
        add(prose::Change::Figure, source.blocks[i].parent, answer.blocks[written].parent);

      const size_t own = source.headingOf(i);
      const size_t now = answer.headingOf(written);
      if (own == kNone || now == kNone || answer.standsUnder(written, source.keys[own])) continue;
      // Without its blank lines, a plain heading is not read as one, and heads its text all the same.
      if (const size_t plain = answer.onlyWith(source.keys[own]); plain > now && plain < written) continue;
      const bool isAnotherOfItsOwn =
          source.byKey.contains(answer.keys[now]) && !source.standsUnder(i, answer.keys[now]);
      if (isAnotherOfItsOwn && !placings.contains(mixed(source.keys[i], answer.keys[now])))
        add(prose::Change::Condition, own, now);
    }
  }
}

}  // namespace thoughtgraph::merging
