#include "assembly.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "../../core/text.h"
#include "layout.h"

namespace thoughtgraph::merging {
namespace {

using Dispute = Resolution::Dispute;

class Assembly {
 public:
  Assembly(const Outline& outline, const Sources& sources, Resolution resolution)
      : outline_(outline),
        sources_(sources),
        fates_(std::move(resolution.fates)),
        disputes_(std::move(resolution.disputes)),
        layout_(outline, sources, merge_.text),
        paragraphOf_(outline.slots.size(), kNone),
        markers_(disputes_.size()) {}

  Merge build(const std::vector<WrittenPart>& written) {
    dropEmptiedHeadings(written);
    std::vector<size_t> copied;
    auto part = written.begin();
    for (size_t slot = 0; slot < outline_.slots.size();) {
      if (part != written.end() && part->slots.start == slot) {
        if (!part->isEmpty) layout_.open(slot);
        part->append(merge_);
        slot = part->slots.end;
        if (!part->isEmpty) layout_.close(slot - 1);
        ++part;
        continue;
      }
      if (standsInItsPlace(slot)) add(slot);
      copied.push_back(slot++);
    }
    for (const size_t slot : copied) accountFor(slot);
    for (size_t i = 0; i < disputes_.size(); ++i) merge_.conflicts.push_back(conflictOf(i));
    return std::move(merge_);
  }

 private:
  const Slot& slotAt(size_t slot) const { return outline_.slots[slot]; }
  bool isTable(size_t slot) const {
    return slotAt(slot).kind == BlockKind::Row || slotAt(slot).kind == BlockKind::TableHeader;
  }

  /// The dispute whose marker holds the slot, or null.
  const Dispute* markerWith(size_t slot) const {
    const Dispute* dispute = fates_[slot].dispute == kNone ? nullptr : &disputes_[fates_[slot].dispute];
    return dispute && dispute->host != kNone && dispute->winner == kNone ? dispute : nullptr;
  }

  bool standsInItsPlace(size_t slot) const {
    return !fates_[slot].isDropped() && (!markerWith(slot) || markerWith(slot)->host == slot);
  }

  void dropEmptiedHeadings(const std::vector<WrittenPart>& written) {
    std::vector<bool> isGone(outline_.slots.size());
    for (const WrittenPart& part : written) {
      for (size_t slot = part.slots.start; slot < part.slots.end; ++slot) isGone[slot] = part.isEmpty;
    }
    std::vector<bool> isNeeded(outline_.slots.size());
    for (const Resolution::Fate& fate : fates_) {
      if (fate.standIn != kNone) isNeeded[fate.standIn] = true;
    }
    for (size_t slot = outline_.slots.size(); slot-- > 0;) {
      const bool isEmptied = slotAt(slot).kind == BlockKind::Heading && slotAt(slot).hasChildren && !isNeeded[slot];
      // An emptied heading is dropped, except a title or one with a figure, which may be the only mention of a fact.
      if (isEmptied && !slotAt(slot).isTitle && !fates_[slot].isDropped() && fates_[slot].dispute == kNone &&
          std::ranges::none_of(bodyOf(slotAt(slot), sources_), isDigit))
        fates_[slot] = {kNone, "emptied", "code"};
      if (slotAt(slot).parent != kNone && !isGone[slot] && standsInItsPlace(slot)) isNeeded[slotAt(slot).parent] = true;
    }
  }

  /// "a.docx", or "a.docx, c.docx" for what both say.
  std::string namesOf(size_t slot) const {
    constexpr size_t kMostNames = 3;
    std::vector<std::string> names(slotAt(slot).blocks.size());
    for (size_t i = 0; i < std::min(names.size(), kMostNames); ++i)
      names[i] = sources_.name(slotAt(slot).blocks[i].passage.source);
    return listed(names, kMostNames);
  }

  void add(size_t slot) {
    const Dispute* dispute = markerWith(slot);
    // The label is that of the version whose source leads.
    const size_t model = !dispute ? slot : *std::ranges::min_element(dispute->slots, {}, [&](size_t each) {
      return std::pair(slotAt(each).parent != slotAt(slot).parent, outline_.precedenceOf(each));
    });
    const std::string_view whole = textOf(slotAt(model), sources_);
    const Span body = spanOf(bodyOf(slotAt(model), sources_), whole);
    std::string words(whole);
    if (dispute) words.replace(body.start, body.size(), markerFor(*dispute));
    const Span span = layout_.add(slot, words);
    paragraphOf_[slot] = merge_.paragraphs.size();
    merge_.paragraphs.push_back({span});
    if (fates_[slot].dispute != kNone && (dispute || disputes_[fates_[slot].dispute].winner == slot))
      markers_[fates_[slot].dispute] = {span.end - (words.size() - body.start), span.end - (whole.size() - body.end)};
  }

  std::string markerFor(const Dispute& dispute) const {
    std::vector<std::string> names;
    std::vector<std::string_view> wordings;
    for (const size_t slot : dispute.slots) {
      names.push_back(namesOf(slot));
      wordings.push_back(bodyOf(slotAt(slot), sources_));
    }
    return isTable(dispute.host) ? markedRow(names, wordings) : markerOf(names, wordings, false);
  }

  /// The paragraph of the answer that has the slot or stands for it.
  Merge::Paragraph* paragraphWith(size_t slot) {
    if (fates_[slot].isDropped()) slot = fates_[slot].standIn;
    if (slot != kNone && markerWith(slot)) slot = markerWith(slot)->host;
    return slot == kNone || paragraphOf_[slot] == kNone ? nullptr : &merge_.paragraphs[paragraphOf_[slot]];
  }

  void accountFor(size_t slot) {
    const Resolution::Fate& fate = fates_[slot];
    Merge::Paragraph* paragraph = paragraphWith(slot);
    const std::optional<Span> keptAs = paragraph ? std::optional(paragraph->span) : std::nullopt;
    const bool isOutranked = fate.isDropped() && fate.by == std::string_view("prefer");
    for (const SourceBlock& block : slotAt(slot).blocks) {
      if (paragraph && !isOutranked) paragraph->passages.push_back(block.passage);
      if (fate.isDropped()) {
        merge_.dropped.push_back({block.passage, fate.reason, fate.by, keptAs});
      } else if (sources_.text(block.passage) != textOf(slotAt(slot), sources_)) {
        merge_.dropped.push_back({block.passage, "same", "code", keptAs});
      }
      if (fate.isDropped() && fate.by != std::string_view("code")) {
        ++merge_.verifiedByJudge;
      } else if (fate.isInDoubt && !fate.isDropped() && &block == &slotAt(slot).blocks.front()) {
        merge_.toRead.push_back(block.passage);
      } else {
        ++merge_.verifiedByCode;
      }
    }
  }

  Merge::Conflict conflictOf(size_t index) {
    const Dispute& dispute = disputes_[index];
    const bool hasOnePlace = dispute.host != kNone || dispute.winner != kNone;
    Merge::Conflict conflict{markers_[index], {}, hasOnePlace};
    for (const size_t slot : dispute.slots) {
      if (slot == dispute.winner) conflict.chosen = conflict.versions.size();
      Merge::Version& version = conflict.versions.emplace_back(Merge::Version{slotAt(slot).blocks.front().passage});
      if (hasOnePlace) {
        version.wording = bodyOf(slotAt(slot), sources_);
      } else if (const Merge::Paragraph* paragraph = paragraphWith(slot)) {
        version.keptAs = paragraph->span;
        conflict.isEntangled |= slotAt(slot).hasChildren;
      }
    }
    if (!hasOnePlace) conflict.span = conflict.versions.front().keptAs;
    return conflict;
  }

  const Outline& outline_;
  const Sources& sources_;
  std::vector<Resolution::Fate> fates_;
  std::vector<Dispute> disputes_;
  Merge merge_;
  Layout layout_;
  std::vector<size_t> paragraphOf_;
  std::vector<Span> markers_;  ///< for each dispute, its marker or the words of its winner
};

}  // namespace

Merge assemble(const Outline& outline, const Sources& sources, Resolution resolution,
               const std::vector<WrittenPart>& written) {
  return Assembly(outline, sources, std::move(resolution)).build(written);
}

}  // namespace thoughtgraph::merging
