#include "alignment.h"

#include <algorithm>

#include "../../../core/order.h"
#include "../../../core/text.h"
#include "../../../text/blocks/citations.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/prose/meaning.h"
#include "../../../text/sentences.h"
#include "fingerprints.h"
#include "placement.h"
#include "row_groups.h"

namespace thoughtgraph::merging {
namespace {

using prose::Hash;
using prose::mixed;
using prose::Table;

/// Finds the pairs of nodes that a judge should look at, and what code can say of each.
class Pairing {
 public:
  Pairing(const Inventory& inventory, const Tree& tree) : inventory_(inventory), tree_(tree) {
    for (size_t i = 0; i < inventory.size(); ++i) {
      const Inventory::Entry& block = inventory[i];
      targets_.add(block.source, i, block);
      if (block.kind == BlockKind::Row) ++rowNames_[rowNameOf(i)];
    }
  }

  std::vector<Pair> find(const std::vector<Counterparts>& counterparts) {
    std::vector<Pair> pairs;
    std::vector<const Counterparts*> counterpartOf(tree_.size());
    for (const Counterparts& each : counterparts) counterpartOf[each.second] = &each;
    for (size_t node = 0; node < tree_.size(); ++node) {
      const Counterparts* own = counterpartOf[node];
      if (own) pairs.push_back(assessed(*own));
      if (tree_[node].blocks.empty() || (own && (pairs.back().contradicts || pairs.back().isRenumbered))) continue;
      for (const size_t other : othersLike(node, own ? own->first : kNone)) pairs.push_back({other, node});
    }
    return pairs;
  }

 private:
  size_t blockOf(size_t node) const { return tree_[node].blocks.front(); }

  Hash rowNameOf(size_t row) const { return mixed(keyOf(nameOfRow(inventory_.textOf(row))), inventory_[row].parent); }

  /// Whether the node may be dropped for, or set against, one that stands somewhere else. A row or an item of a list
  /// means nothing away from its header or lead-in.
  bool standsAlone(size_t node) const {
    const Inventory::Entry& block = inventory_[blockOf(node)];
    if (block.kind == BlockKind::Row || block.kind == BlockKind::Heading) return false;
    const bool isSentence = blocks::endsSentence(inventory_.textOf(blockOf(node)));
    // Nor do "£20" and "keep a cat" away from their heading.
    if (inventory_.wordsOf(blockOf(node)).size() < (isSentence ? 2 : 4)) return false;
    if (block.parent == kNone || inventory_[block.parent].kind == BlockKind::Heading) return true;
    const std::string_view above = inventory_.textOf(block.parent);
    const bool isUnderParagraph = inventory_[block.parent].kind == BlockKind::Paragraph;
    if (blocks::endsSentence(above)) return !isUnderParagraph;
    // Numbered clauses after "as follows:" are whole sentences.
    return (isUnderParagraph && !blocks::isLeadIn(above)) ||
           (block.kind == BlockKind::Clause && !block.label.starts_with('(') && isSentence);
  }

  std::vector<size_t> othersLike(size_t node, size_t counterpart) const {
    const size_t mostPairs = isThorough() ? 4 : 2;
    const size_t block = blockOf(node);
    const BlockKind kind = inventory_[block].kind;
    if (kind == BlockKind::Row || kind == BlockKind::Heading || kind == BlockKind::TableHeader) return {};
    std::vector<size_t> candidates = inventory_.nearest(block);
    candidates.insert(candidates.begin(), inventory_.firstCopyOf(block));
    std::vector<size_t> others;
    for (const size_t other : candidates) {
      const size_t its = tree_.nodeOf(other);
      const bool isFirst = counterpart == kNone && others.empty();
      if (others.size() + (counterpart == kNone ? 0 : 1) == mostPairs) break;
      if (its >= node || its == counterpart || !areOfOneClass(inventory_[other], inventory_[block])) continue;
      if (std::ranges::find(others, its) != others.end() || !mayMeet(its, node)) continue;
      if (isWorthAsking(other, block, isFirst, counterpart == kNone)) others.push_back(its);
    }
    return others;
  }

  bool mayMeet(size_t earlier, size_t node) const {
    const size_t source = inventory_[blockOf(node)].source;
    const auto sourceOf = [&](size_t block) { return inventory_[block].source; };
    if (std::ranges::binary_search(tree_[earlier].blocks, source, {}, sourceOf)) return false;
    // A long item that stands word for word under another lead-in has most likely not moved at all.
    constexpr size_t kShortestCopy = 60;
    const bool isCopy = inventory_[blockOf(earlier)].key == inventory_[blockOf(node)].key &&
                        inventory_.bodyOf(blockOf(node)).size() >= kShortestCopy;
    return isCopy || tree_[earlier].parent == tree_[node].parent || (standsAlone(earlier) && standsAlone(node));
  }

  /// Two reports of one event may share few words. With few blocks, it is cheap to ask the judge about weak matches
  /// too.
  bool isThorough() const {
    constexpr size_t kMostNodes = 150;
    return tree_.size() <= kMostNodes;
  }

  /// A block's first pair needs only a likeness. For another, one block must have most of the other's words, or the two
  /// must have a sentence alike.
  bool isWorthAsking(size_t other, size_t block, bool isFirst, bool lacksCounterpart) const {
    const prose::Words a = inventory_.wordsOf(other);
    const prose::Words b = inventory_.wordsOf(block);
    const size_t shared = prose::sharedBy(a, b);
    const size_t likeness = prose::likeness(a, b);
    if ((shared >= 2 && 10 * shared >= 6 * std::min(a.size(), b.size())) || (isFirst && likeness >= 28)) return true;
    if (!lacksCounterpart || !isThorough()) return false;
    if (shared >= 1 && mayGiveOneFigure(other) && mayGiveOneFigure(block)) return true;
    if (shared < 2) return false;
    return (isFirst && likeness >= 15) || haveASentenceAlike(inventory_.bodyOf(other), inventory_.bodyOf(block));
  }

  /// Whether a short block has a figure, in a small merge. One shared word is then enough for a pair, as in "Damage is
  /// put at £4 million" and "Losses may reach £6 million".
  bool mayGiveOneFigure(size_t block) const {
    constexpr size_t kMostNodes = 60;
    constexpr size_t kLongest = 400;
    const std::string_view body = inventory_.bodyOf(block);
    return tree_.size() <= kMostNodes && body.size() <= kLongest && std::ranges::any_of(body, isDigit);
  }

  static bool haveASentenceAlike(std::string_view a, std::string_view b) {
    constexpr size_t kLeastLikeness = 33;
    constexpr size_t kUsualTokens = 200;
    std::vector<std::vector<uint32_t>> others;
    for (const Span& sentence : unwrappedSentencesOf(b, kUsualTokens, kNone)) others.push_back(stemsOf(sentence.of(b)));
    return std::ranges::any_of(unwrappedSentencesOf(a, kUsualTokens, kNone), [&](Span sentence) {
      const std::vector<uint32_t> own = stemsOf(sentence.of(a));
      return std::ranges::any_of(others, [&](prose::Words other) {
        return prose::sharedBy(own, other) >= 2 && prose::likeness(own, other) >= kLeastLikeness;
      });
    });
  }

  Pair assessed(const Counterparts& counterparts) const {
    Pair pair{counterparts.first, counterparts.second, counterparts.isFused};
    const size_t a = blockOf(pair.first);
    const size_t b = blockOf(pair.second);
    if (inventory_[a].kind == BlockKind::Row) {
      pair.contradicts = areRowsOfOneThing(a, b);
    } else if (keyWithoutReferences(a) == keyWithoutReferences(b) && inventory_.bodyOf(a) != inventory_.bodyOf(b)) {
      pair.isRenumbered = citedBy(a) == citedBy(b);
      pair.contradicts = !pair.isRenumbered;
    } else {
      pair.contradicts = prose::contradictionBetween(inventory_.bodyOf(a), inventory_.bodyOf(b)).has_value();
      pair.isRevision = counterparts.isInStep && !inventory_.hasChildren(a) && !inventory_.hasChildren(b) &&
                        inventory_[a].kind != BlockKind::Heading &&
                        isRevisionOf(inventory_.wordsOf(a), inventory_.wordsOf(b));
    }
    return pair;
  }

  static bool isRevisionOf(prose::Words a, prose::Words b) {
    constexpr size_t kFewestShared = 6;
    constexpr size_t kLeastLikeness = 70;
    return prose::sharedBy(a, b) >= kFewestShared && prose::likeness(a, b) >= kLeastLikeness;
  }

  /// They have a name that no other row of either table or group has.
  bool areRowsOfOneThing(size_t a, size_t b) const {
    const auto one = blocks::cellsOf(inventory_.textOf(a));
    const auto other = blocks::cellsOf(inventory_.textOf(b));
    const std::string_view name = nameOfRow(inventory_.textOf(a));
    return one.size() == other.size() && !name.empty() && keyOf(name) == keyOf(nameOfRow(inventory_.textOf(b))) &&
           rowNames_.at(rowNameOf(a)) == 1 && rowNames_.at(rowNameOf(b)) == 1;
  }

  Hash keyWithoutReferences(size_t block) const {
    const std::string_view body = inventory_.bodyOf(block);
    Hash key = 0;
    size_t start = 0;
    for (const blocks::Reference& reference : blocks::referencesIn(body)) {
      key = mixed(key, keyOf(Span{start, reference.span.start}.of(body)));
      start = reference.span.end;
    }
    return mixed(key, keyOf(body.substr(start)));
  }

  /// What each of the block's references means: a node, and any part within it; or its own words if it leads nowhere.
  std::vector<Hash> citedBy(size_t block) const {
    std::vector<Hash> cited;
    for (const blocks::Reference& reference : blocks::referencesIn(inventory_.bodyOf(block))) {
      const auto [target, parts] = targets_.find(inventory_[block].source, reference);
      Hash meaning = target == kNone ? 0 : mixed(1, tree_[tree_.nodeOf(target)].host);
      for (size_t i = parts; i < reference.parts.size(); ++i)
        meaning = mixed(meaning, prose::hashOf(reference.parts[i]));
      cited.push_back(meaning);
    }
    return cited;
  }

  const Inventory& inventory_;
  const Tree& tree_;
  blocks::Citations targets_;
  Table rowNames_;
};

/// Without `prefer` the source with the most labels leads, since a version that only adds clauses numbers them all.
std::vector<size_t> precedenceOf(const Sources& sources, const Inventory& inventory) {
  std::vector<size_t> merit(sources.size());
  for (size_t i = 0; i < inventory.size(); ++i) merit[inventory[i].source] += inventory[i].label.empty() ? 0 : 1;
  const std::vector<size_t> order = stableOrder(sources.size(), [&](size_t a, size_t b) {
    if (sources.prefer == Sources::Preference::None) return merit[a] > merit[b];
    return sources.prefer == Sources::Preference::First ? a < b : a > b;
  });
  for (size_t i = 0; i < order.size(); ++i) merit[order[i]] = i;
  return merit;
}

}  // namespace

Outline align(const Sources& sources, size_t mostTokens) {
  const Inventory inventory(sources, mostTokens);
  Tree tree(inventory);
  const std::vector<Counterparts> counterparts = placeAll(inventory, sources.size(), tree);

  Outline outline{{}, Pairing(inventory, tree).find(counterparts), precedenceOf(sources, inventory)};
  std::vector<size_t> slotOf(tree.size(), kNone);
  const auto lead = static_cast<size_t>(std::ranges::min_element(outline.precedence) - outline.precedence.begin());
  for (const size_t node : tree.inOrder(lead)) {
    slotOf[node] = outline.slots.size();
    Slot slot;
    for (const size_t number : tree[node].blocks) {
      const Inventory::Entry& block = inventory[number];
      slot.blocks.push_back({{block.source, block.span}, block.bodyStart, number});
      if (outline.precedence[block.source] <= outline.precedence[slot.blocks.front().passage.source])
        std::swap(slot.blocks.front(), slot.blocks.back());
    }
    slot.kind = inventory[slot.blocks.front().number].kind;
    slot.isTitle = inventory[slot.blocks.front().number].isTitle;
    // All that a root holds stands under its first title.
    if (slot.isTitle && slotOf[tree[node].host] == kNone) slotOf[tree[node].host] = slotOf[node];
    if (!slot.isTitle) slot.parent = slotOf[tree[node].parent];
    if (slot.parent != kNone) outline.slots[slot.parent].hasChildren = true;
    outline.slots.push_back(std::move(slot));
  }
  for (Pair& pair : outline.pairs) {
    pair.first = slotOf[pair.first];
    pair.second = slotOf[pair.second];
  }
  return outline;
}

}  // namespace thoughtgraph::merging
