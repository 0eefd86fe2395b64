#include "placement.h"

#include <algorithm>

#include "../../../core/text.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/prose/meaning.h"
#include "fingerprints.h"
#include "row_groups.h"

namespace thoughtgraph::merging {
namespace {

using prose::Change;
using prose::Hash;
using prose::mixed;
using prose::Table;

/// The bytes that two headings or titles must have in common under them to be one. "Agreed." is too little.
constexpr size_t kLeastShared = 80;

/// One of a source's siblings, and the node that it belongs at.
struct Match {
  enum class Kind : uint8_t { None, Copy, Variant, Counterpart };

  size_t block;
  Kind kind = Kind::None;
  size_t node = kNone;
  /// It is in order with the other anchors, so new blocks are placed by it.
  bool isAnchor = false;
};

/// Each vote is a candidate and a weight. Gives the candidate with the most weight, and that weight; or kNone and 0.
std::pair<size_t, size_t> winnerOf(std::vector<uint64_t> votes) {
  std::ranges::sort(votes);
  std::pair<size_t, size_t> best{kNone, 0};
  for (size_t i = 0, total = 0; i < votes.size(); ++i) {
    total = (i > 0 && prose::highOf(votes[i - 1]) == prose::highOf(votes[i]) ? total : 0) + prose::lowOf(votes[i]);
    if (total > best.second) best = {prose::highOf(votes[i]), total};
  }
  return best;
}

class Placement {
 public:
  Placement(const Inventory& inventory, Tree& tree) : inventory_(inventory), tree_(tree) {}

  void place(size_t source) {
    source_ = source;
    Span range = inventory_.rangeOf(source);
    if (range.size() == 0) return;
    const size_t root = rootFor(range);
    rootOfSource_[source] = root;
    if (inventory_[range.start].isTitle) placeTitle(root, range.start++);
    placeUnder(root, range);
  }

  std::vector<Counterparts> counterparts;

 private:
  size_t firstBlockOf(size_t node) const { return tree_[node].blocks.front(); }
  bool isEarlier(size_t block) const { return inventory_[block].source < source_; }

  /// The root for a source: that of an earlier one with the same title or mostly the same text. Failing that, a titled
  /// source gets a new root, and an untitled one joins a source on its subject, or else the other untitled ones.
  size_t rootFor(Span range) {
    const bool isTitled = inventory_[range.start].isTitle;
    std::vector<uint64_t> votes;
    for (size_t i = range.start; i < range.end; ++i) {
      const size_t copy = inventory_.firstCopyOf(i);
      if (isEarlier(copy)) votes.push_back(prose::paired(inventory_[copy].source, inventory_.weightOf({i, i + 1})));
    }
    const auto [like, weight] = winnerOf(std::move(votes));
    isVersion_ = weight >= kLeastShared &&
                 2 * weight > std::max(inventory_.weightOf(range), inventory_.weightOf(inventory_.rangeOf(like)));
    if (isTitled) {
      const size_t first = firstWithTitle_.emplace(titleKeyOf(inventory_.bodyOf(range.start)), source_).first->second;
      if (first != source_) return rootOfSource_[first];
    }
    if (isVersion_) return rootOfSource_[like];
    if (isTitled) return tree_.addRoot();
    if (const size_t other = sourceOnSameSubject(range); other != kNone) return rootOfSource_[other];
    if (untitledRoot_ == kNone) untitledRoot_ = tree_.addRoot();
    return untitledRoot_;
  }

  /// The earlier source that has something like most of this one's first paragraphs, or kNone.
  size_t sourceOnSameSubject(Span range) const {
    constexpr size_t kMostSampled = 8;
    constexpr size_t kLeastLikeness = 15;
    std::vector<uint64_t> votes;
    const size_t sampled = std::min(range.size(), kMostSampled);
    for (size_t i = range.start; i < range.start + sampled; ++i) {
      const std::vector<size_t> nearest =
          inventory_[i].kind == BlockKind::Paragraph ? inventory_.nearest(i) : std::vector<size_t>();
      if (!nearest.empty() && prose::likeness(inventory_.wordsOf(i), inventory_.wordsOf(nearest[0])) >= kLeastLikeness)
        votes.push_back(prose::paired(inventory_[nearest[0]].source, 1));
    }
    const auto [source, count] = winnerOf(std::move(votes));
    return 2 * count > sampled ? source : kNone;
  }

  void placeTitle(size_t root, size_t block) {
    const auto [known, isNew] = byKey_.emplace(mixed(mixed(inventory_[block].key, root), kNone), tree_.size());
    if (!isNew) return tree_.addCopy(known->second, block);
    const size_t node = tree_.addVariant(root, block);
    if (tree_[root].variants.size() > 1) counterparts.push_back({tree_[root].variants.front(), node, true});
    if (root == untitledRoot_) untitledRoot_ = kNone;
  }

  void placeUnder(size_t parent, Span range) {
    std::vector<Match> matches;
    std::vector<Hash> places;
    Table repeats;
    for (const size_t block : inventory_.outermostIn(range)) {
      const Hash key = mixed(inventory_[block].key, parent);
      places.push_back(mixed(key, repeats[key]++));
      const auto copy = byKey_.find(places.back());
      matches.push_back(copy == byKey_.end() ? Match{block} : Match{block, Match::Kind::Copy, copy->second});
      if (copy != byKey_.end()) claim(tree_[copy->second].host);
    }
    if (tree_[parent].firstChild != kNone) {
      for (Match& match : matches) {
        if (match.kind == Match::Kind::None) findCounterpart(parent, match);
      }
      markAnchors(parent, matches);
      fillGaps(parent, matches);
    }
    insert(parent, matches);
    for (size_t i = 0; i < matches.size(); ++i) {
      const size_t block = matches[i].block;
      const size_t node = tree_.nodeOf(block);
      byKey_.emplace(places[i], node);
      if (inventory_[block].kind == BlockKind::Row) byRowName_.emplace(rowNameOf(parent, block), node);
      if (inventory_.hasChildren(block)) placeUnder(tree_[node].host, {block + 1, inventory_[block].end});
    }
  }

  /// False if another block of this source has the node already.
  bool claim(size_t node) { return std::exchange(claimedBy_.emplace(node, kNone).first->second, source_) != source_; }

  bool isFree(size_t parent, size_t node, size_t block) const {
    if (node == kNone || tree_[node].parent != parent || tree_[node].blocks.empty()) return false;
    const auto claimed = claimedBy_.find(node);
    return (claimed == claimedBy_.end() || claimed->second != source_) &&
           areOfOneClass(inventory_[firstBlockOf(node)], inventory_[block]);
  }

  Hash rowNameOf(size_t table, size_t row) const { return mixed(keyOf(nameOfRow(inventory_.textOf(row))), table); }

  void findCounterpart(size_t parent, Match& match) {
    constexpr size_t kLeastLikeness = 50;
    const size_t block = match.block;
    if (inventory_.hasChildren(block) && fusesByChildren(parent, match)) return;
    if (inventory_[block].kind == BlockKind::Row) {
      const auto same = byRowName_.find(rowNameOf(parent, block));
      if (same != byRowName_.end() && isFree(parent, same->second, block)) return pair(match, same->second);
    }
    for (const size_t other : inventory_.nearest(block)) {
      if (prose::likeness(inventory_.wordsOf(block), inventory_.wordsOf(other)) < kLeastLikeness) return;
      const size_t node = tree_[tree_.nodeOf(other)].host;
      if (isFree(parent, node, block)) return pair(match, node);
    }
  }

  void pair(Match& match, size_t node) {
    const bool headsAny = inventory_.hasChildren(match.block) || tree_[node].firstChild != kNone;
    const bool fuses = headsAny && mayHeadTheSame(match.block, firstBlockOf(node));
    claim(node);
    match = {match.block, fuses ? Match::Kind::Variant : Match::Kind::Counterpart, node};
  }

  bool mayHeadTheSame(size_t block, size_t other) const {
    constexpr size_t kLeastToFuse = 70;
    const BlockKind kind = inventory_[block].kind;
    if (kind == BlockKind::Row) return rowNameOf(0, block) == rowNameOf(0, other);
    // Two headings that are alike, such as "Hall A" and "Hall B", are still two.
    if (kind == BlockKind::Heading || kind == BlockKind::TableHeader) return false;
    return (prose::likeness(inventory_.wordsOf(block), inventory_.wordsOf(other)) >= kLeastToFuse ||
            differInAFigure(block, other)) &&
           !reversesListMeaning(block, other);
  }

  bool differInAFigure(size_t a, size_t b) const {
    return blocks::endsSentence(inventory_.bodyOf(a)) &&
           prose::contradictionBetween(inventory_.bodyOf(a), inventory_.bodyOf(b)) == Change::Figure;
  }

  /// A heading, clause or header was reworded if most of what stands under it is word for word under a sibling.
  bool fusesByChildren(size_t parent, Match& match) {
    const Span children{match.block + 1, inventory_[match.block].end};
    std::vector<uint64_t> votes;
    for (size_t i = children.start; i < children.end; ++i) {
      const size_t copy = inventory_.firstCopyOf(i);
      size_t node = isEarlier(copy) ? tree_[tree_.nodeOf(copy)].parent : kNone;
      while (node != kNone && tree_[node].parent != parent) node = tree_[node].parent;
      if (node != kNone) votes.push_back(prose::paired(node, inventory_.weightOf({i, i + 1})));
    }
    const auto [node, weight] = winnerOf(std::move(votes));
    if (weight < kLeastShared || !isFree(parent, node, match.block)) return false;
    const size_t other = firstBlockOf(node);
    const size_t most =
        std::max(inventory_.weightOf(children), inventory_.weightOf({other + 1, inventory_[other].end}));
    if (3 * weight < 2 * most || (weight < most && reversesListMeaning(match.block, other))) return false;
    claim(node);
    match = {match.block, Match::Kind::Variant, node};
    return true;
  }

  /// Whether an item of one block's list would mean something else under the other: "may:" and "shall not:".
  bool reversesListMeaning(size_t a, size_t b) const {
    // A long one, such as "… the parties agree as follows:", governs little.
    constexpr size_t kLongestLeadIn = 160;
    const std::string_view one = inventory_.bodyOf(a);
    const std::string_view other = inventory_.bodyOf(b);
    const bool isHeading = inventory_[a].kind == BlockKind::Heading || inventory_[a].kind == BlockKind::TableHeader;
    if (!isHeading && blocks::endsSentence(one) && blocks::endsSentence(other)) return false;
    const bool isShort = std::min(one.size(), other.size()) <= kLongestLeadIn;
    const auto turns = [&](std::optional<Change> change) {
      return change == Change::Negation ||
             (isShort && (change == Change::Duty || (!isHeading && change == Change::Party)));
    };
    return turns(prose::contradictionBetween(one, other)) || turns(prose::whatIsLacking(one, other)) ||
           turns(prose::whatIsLacking(other, one));
  }

  /// A short line may lean on the one before it, as "It costs $5." does, so it is not put beside its counterpart.
  bool mayAnchor(const Match& match, bool runsAlongside) const {
    constexpr size_t kShortestParagraph = 80;
    const Inventory::Entry& block = inventory_[match.block];
    if (match.kind != Match::Kind::Counterpart) return match.kind != Match::Kind::None;
    if (!isVersion_ && (!runsAlongside || block.kind == BlockKind::Heading)) return false;
    return block.kind != BlockKind::Paragraph || block.span.size() >= kShortestParagraph;
  }

  /// The anchors are the longest run of matches whose nodes are in order.
  void markAnchors(size_t parent, std::vector<Match>& matches) const {
    // Two documents that merely have a few clauses alike are not shuffled into each other.
    const auto unmatched = static_cast<size_t>(std::ranges::count(matches, Match::Kind::None, &Match::kind));
    const bool runsAlongside = !tree_[parent].blocks.empty() || 3 * unmatched <= matches.size();
    const auto rankOf = [&](size_t i) { return tree_[tree_[matches[i].node].host].rank; };
    std::vector<size_t> ends;
    std::vector<size_t> before(matches.size(), kNone);
    for (size_t i = 0; i < matches.size(); ++i) {
      if (!mayAnchor(matches[i], runsAlongside)) continue;
      const auto end = std::ranges::lower_bound(ends, rankOf(i), {}, rankOf);
      if (end != ends.begin()) before[i] = *(end - 1);
      if (end == ends.end()) {
        ends.push_back(i);
      } else {
        *end = i;
      }
    }
    for (size_t i = ends.empty() ? kNone : ends.back(); i != kNone; i = before[i]) matches[i].isAnchor = true;
  }

  /// One block that stands where one other does, between the same neighbours, may be that one in new words.
  void fillGaps(size_t parent, std::vector<Match>& matches) {
    for (size_t i = 0; i < matches.size(); ++i) {
      const bool isFirst = i == 0;
      const bool isLast = i + 1 == matches.size();
      if (matches[i].kind != Match::Kind::None || inventory_.hasChildren(matches[i].block)) continue;
      if (!(isFirst || matches[i - 1].isAnchor) || !(isLast || matches[i + 1].isAnchor)) continue;
      const size_t node = isFirst ? tree_[parent].firstChild : tree_[tree_[matches[i - 1].node].host].next;
      if (!isFree(parent, node, matches[i].block) || tree_[node].firstChild != kNone) continue;
      if (tree_[node].next == (isLast ? kNone : tree_[matches[i + 1].node].host)) pair(matches[i], node);
    }
  }

  /// Whether a block put after this node would seem to stand under it.
  bool wouldNestUnder(size_t node, size_t block) const {
    const Inventory::Entry& before = inventory_[firstBlockOf(node)];
    const Inventory::Entry& own = inventory_[block];
    if (own.kind == BlockKind::Heading && (own.label.empty() || !before.label.empty())) return false;
    if (before.kind == BlockKind::Heading) {
      const bool isMarkdown = blocks::headingLevel(inventory_.textOf(firstBlockOf(node))) > 0;
      return own.kind != BlockKind::Heading && (isMarkdown || before.label.empty() || own.label.empty());
    }
    const size_t last = tree_[node].lastChild;
    return last != kNone && own.kind != before.kind && own.kind != BlockKind::Paragraph &&
           inventory_[firstBlockOf(last)].kind == own.kind;
  }

  /// A new block goes as late as it can before the next anchor, so that each source's own text stays together.
  void insert(size_t parent, const std::vector<Match>& matches) {
    constexpr size_t kMostPassed = 1024;
    size_t last = kNone;
    size_t ahead = 0;
    for (size_t i = 0; i < matches.size(); ++i) {
      const auto& [block, kind, node, isAnchor] = matches[i];
      if (kind == Match::Kind::Copy) tree_.addCopy(node, block);
      if (kind == Match::Kind::Variant) counterparts.push_back({node, tree_.addVariant(node, block), true});
      if (isAnchor) last = tree_[node].host;
      if (kind == Match::Kind::Copy || kind == Match::Kind::Variant) continue;

      size_t after = last;
      if (!isAnchor && inventory_[block].kind != BlockKind::Continuation) {
        while (ahead < matches.size() && (ahead <= i || !matches[ahead].isAnchor)) ++ahead;
        after = ahead == matches.size() ? tree_[parent].lastChild : tree_[tree_[matches[ahead].node].host].previous;
        for (size_t passed = 0; after != last && after != kNone && wouldNestUnder(after, block);)
          after = ++passed > kMostPassed ? last : tree_[after].previous;
      }
      last = tree_.addChild(parent, after, block);
      if (kind == Match::Kind::Counterpart) counterparts.push_back({node, last, false, isAnchor && isVersion_});
    }
  }

  const Inventory& inventory_;
  Tree& tree_;
  size_t source_ = 0;
  bool isVersion_ = false;  ///< most of the source is word for word in one earlier source
  size_t untitledRoot_ = kNone;
  Table rootOfSource_;
  Table firstWithTitle_;
  Table byKey_;  ///< by key, parent and how many equal siblings come before
  Table byRowName_;
  Table claimedBy_;
};

}  // namespace

std::vector<Counterparts> placeAll(const Inventory& inventory, size_t sources, Tree& tree) {
  Placement placement(inventory, tree);
  for (size_t source = 0; source < sources; ++source) placement.place(source);
  return std::move(placement.counterparts);
}

bool areOfOneClass(const blocks::Block& a, const blocks::Block& b) {
  const auto isText = [](BlockKind kind) {
    return kind == BlockKind::Paragraph || kind == BlockKind::Clause || kind == BlockKind::Item ||
           kind == BlockKind::Continuation;
  };
  return a.kind != BlockKind::Code && (a.kind == b.kind || (isText(a.kind) && isText(b.kind)));
}

}  // namespace thoughtgraph::merging
