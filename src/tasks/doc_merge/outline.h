#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../../text/blocks/blocks.h"
#include "sources.h"

namespace thoughtgraph::merging {

using BlockKind = blocks::Block::Kind;
using prose::kNone;

/// A block of one source.
struct SourceBlock {
  Passage passage;
  size_t bodyStart = 0;
  /// Its index among all the sources' blocks, to tell whether two blocks were adjacent.
  size_t number = 0;
};

/// A place in the merged document, and the blocks of different sources that say the same there, word for word.
struct Slot {
  BlockKind kind = BlockKind::Paragraph;
  /// An earlier slot: the heading, clause, lead-in or table header that it stands under.
  size_t parent = kNone;
  /// The one whose wording and label the answer takes comes first.
  std::vector<SourceBlock> blocks;
  bool isTitle = false;
  bool hasChildren = false;
};

/// Two slots that may say the same. Code could not settle them.
struct Pair {
  size_t first = 0;  ///< the one of an earlier source
  size_t second = 0;
  /// They head the same blocks, as a renamed heading does, so the answer has one place for both.
  bool isFused = false;
  /// Code sees that they have the same words but for a figure, a negation or the like.
  bool contradicts = false;
  /// They differ only in the labels that they cite, and mean the same clauses by them.
  bool isRenumbered = false;
  /// They have mostly the same words, in the same place of two versions of one document.
  bool isRevision = false;
};

/// The sources aligned by their structure. Every block of every source is in exactly one slot.
struct Outline {
  /// In the order of the answer.
  std::vector<Slot> slots;
  std::vector<Pair> pairs;
  /// For each source, its place in the order in which sources give the answer their wording and labels.
  std::vector<size_t> precedence;

  size_t precedenceOf(size_t slot) const { return precedence[slots[slot].blocks.front().passage.source]; }
};

/// The outline as a plan holds it, and back. What is read is checked against the sources.
Value toValue(const Outline& outline);
Outline outlineFrom(const Field& plan, const Sources& sources);

std::string_view textOf(const Slot& slot, const Sources& sources);
/// Without its label, bullet or "##".
std::string_view bodyOf(const Slot& slot, const Sources& sources);

/// What the slot stands under, the outermost first.
std::vector<size_t> ancestorsOf(const Outline& outline, size_t slot);

/// The headings above a slot, short enough for a prompt: "Fees > Late payment". Empty if there are none.
std::string headingsOf(const Outline& outline, size_t slot, const Sources& sources);

}  // namespace thoughtgraph::merging
