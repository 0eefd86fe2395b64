#include "references.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "../../core/text.h"
#include "../../text/blocks/citations.h"
#include "../../text/blocks/lines.h"

namespace thoughtgraph::merging {
namespace {

using blocks::Block;
using blocks::Reference;
using prose::kNone;

/// The blocks of the sources and then of the answer, in one list.
class LabelledTexts {
 public:
  void add(std::vector<Block> blocks) {
    const size_t first = blocks_.size();
    for (Block& block : blocks) {
      if (block.parent != kNone) block.parent += first;
      citations_.add(starts_.size() - 1, blocks_.size(), block);
      blocks_.push_back(std::move(block));
    }
    starts_.push_back(blocks_.size());
  }

  const Block& operator[](size_t block) const { return blocks_[block]; }
  size_t size() const { return blocks_.size(); }
  Span rangeOf(size_t text) const { return {starts_[text], starts_[text + 1]}; }
  const blocks::Citations& citations() const { return citations_; }

  /// The block that holds an offset, or kNone.
  size_t at(size_t text, size_t offset) const {
    const auto first = blocks_.begin() + static_cast<ptrdiff_t>(starts_[text]);
    const auto last = blocks_.begin() + static_cast<ptrdiff_t>(starts_[text + 1]);
    const auto next = std::partition_point(first, last, [&](const Block& block) { return block.span.start <= offset; });
    return next == first ? kNone : static_cast<size_t>(next - blocks_.begin()) - 1;
  }

 private:
  std::vector<Block> blocks_;
  std::vector<size_t> starts_{0};
  blocks::Citations citations_;
};

void remarkOnOrder(const Passage& first, const Passage& second, const Sources& sources, Merge& merge) {
  merge.remark("changed_order", "In " + placeOf(first, sources) + ", " + quote(sources.text(first)) + " comes before " +
                                    quote(sources.text(second)) + ". The merge has them the other way round.");
}

/// Equal blocks count as one wherever they stand among their siblings, though "Carried." may have moved to another
/// motion. Each source gets a few notes at most.
void flagMovedCopies(Merge& merge, const Sources& sources) {
  constexpr size_t kMostNotes = 3;
  std::vector<const Passage*> last(sources.size());
  std::vector<size_t> notes(sources.size());
  for (const Merge::Paragraph& paragraph : merge.paragraphs) {
    const auto isCopy = [&](const Passage& passage) { return sources.text(passage) == paragraph.span.of(merge.text); };
    if (std::ranges::count_if(paragraph.passages, isCopy) < 2) continue;
    for (const Passage& passage : paragraph.passages) {
      const Passage* before = isCopy(passage) ? std::exchange(last[passage.source], &passage) : nullptr;
      // A section that moves takes its meaning along.
      if (!before || before->span.start < passage.span.start || blocks::headingLevel(sources.text(passage)) > 0)
        continue;
      if (notes[passage.source]++ < kMostNotes) remarkOnOrder(passage, *before, sources, merge);
    }
  }
}

class ReferenceCheck {
 public:
  ReferenceCheck(Merge& merge, const Sources& sources, LabelledTexts texts)
      : merge_(merge),
        sources_(sources),
        answer_(sources.size()),
        texts_(std::move(texts)),
        placeOf_(texts_.size(), kNone) {
    for (const Merge::Paragraph& paragraph : merge.paragraphs) {
      for (const Passage& passage : paragraph.passages) trace(passage, paragraph.span);
    }
    for (const Merge::Dropped& dropped : merge.dropped) {
      if (dropped.keptAs) trace(dropped.passage, *dropped.keptAs);
    }
  }

  /// A label is repeated if it stands more often in the answer than in the source that gave it.
  void flagRepeatedLabels() {
    std::vector<size_t> allowed(texts_.size());
    for (size_t block = 0; block < texts_.rangeOf(answer_).start; ++block) {
      if (placeOf_[block] == kNone || texts_[block].label.empty()) continue;
      allowed[placeOf_[block]] = std::max(allowed[placeOf_[block]], texts_.citations().countLike(block));
    }
    std::vector<std::string> labels;
    prose::Table seen;
    for (size_t block = texts_.rangeOf(answer_).start; block < texts_.size(); ++block) {
      const std::string& label = texts_[block].label;
      if (label.empty() || allowed[block] == 0 || texts_.citations().countLike(block) <= allowed[block]) continue;
      if (seen.emplace(prose::hashOf(label), 0).second) labels.push_back(label);
    }
    if (labels.empty()) return;
    merge_.remark("repeated_label",
                  "Clauses keep their own documents' labels, so these stand more than once: " + listed(labels) + ".");
  }

  /// In a numbered list the order may be the meaning, as with steps or ranks. Each list gets one note at most.
  void flagChangedOrder() {
    for (size_t source = 0; source < answer_; ++source) {
      prose::Table lastUnder;
      const Span range = texts_.rangeOf(source);
      for (size_t block = range.start; block < range.end; ++block) {
        if (placeOf_[block] == kNone || texts_[block].label.empty()) continue;
        size_t& last = lastUnder.emplace(texts_[block].parent, block).first->second;
        if (last == kNone) continue;
        const size_t before = std::exchange(last, block);
        const auto [first, second] = std::pair(placeOf_[before], placeOf_[block]);
        if (first <= second || texts_[first].parent != texts_[second].parent) continue;
        remarkOnOrder({source, texts_[before].span}, {source, texts_[block].span}, sources_, merge_);
        last = kNone;
      }
    }
  }

  void flagReferences() {
    for (const Merge::Paragraph& paragraph : merge_.paragraphs) {
      const std::vector<Reference> written = cited(paragraph.span.of(merge_.text));
      if (written.empty()) continue;
      constexpr size_t kMostPassages = 8;
      std::vector<std::vector<Reference>> originals;
      for (const Passage& passage : paragraph.passages) {
        if (originals.size() < kMostPassages) originals.push_back(cited(sources_.text(passage)));
      }
      for (size_t i = 0; i < written.size(); ++i) check(paragraph, written, i, originals);
    }
  }

 private:
  /// Without the "Article 5" that is the text's own label.
  static std::vector<Reference> cited(std::string_view text) {
    std::vector<Reference> references = blocks::referencesIn(text);
    const size_t start = std::min(text.size(), text.find_first_not_of("#*_ "));
    if (!references.empty() && references[0].span.start == start && blocks::labelAt(text.substr(start)))
      references.erase(references.begin());
    return references;
  }

  void trace(const Passage& passage, Span span) {
    const size_t block = texts_.at(passage.source, passage.span.start);
    if (block != kNone && placeOf_[block] == kNone) placeOf_[block] = texts_.at(answer_, span.start);
  }

  void check(const Merge::Paragraph& paragraph, const std::vector<Reference>& written, size_t index,
             const std::vector<std::vector<Reference>>& originals) {
    const Reference& reference = written[index];
    const auto copyIn = [&](const std::vector<Reference>& some) {
      return std::ranges::find(some, reference.parts, &Reference::parts);
    };
    const bool isCopied = std::ranges::any_of(originals, [&](const auto& some) { return copyIn(some) != some.end(); });
    for (size_t k = 0; k < originals.size(); ++k) {
      // A model that renumbers may have changed the reference too.
      const bool isThere =
          isCopied ? copyIn(originals[k]) != originals[k].end() : originals[k].size() == written.size();
      if (!isThere) continue;
      const Passage& passage = paragraph.passages[k];
      const size_t meant = texts_.citations().find(passage.source, isCopied ? reference : originals[k][index]).block;
      if (meant == kNone || leadsTo(reference, meant) || standsWithin(paragraph, reference, placeOf_[meant])) continue;
      return flag({paragraph.span.start + reference.span.start, paragraph.span.start + reference.span.end}, meant,
                  passage);
    }
  }

  bool leadsTo(const Reference& reference, size_t meant) const {
    const blocks::Citations& citations = texts_.citations();
    const size_t found = citations.find(answer_, reference).block;
    if (found == kNone || citations.countLike(found) > citations.countLike(meant)) return false;
    return placeOf_[meant] == kNone || placeOf_[meant] == found;
  }

  /// "This Section 1" is clear within that section, however many others have its label.
  bool standsWithin(const Merge::Paragraph& paragraph, const Reference& reference, size_t place) const {
    size_t block = texts_.at(answer_, paragraph.span.start);
    while (block != kNone && block != place) block = texts_[block].parent;
    return block != kNone && texts_[block].label == reference.parts.back();
  }

  void flag(Span span, size_t meant, const Passage& passage) {
    const size_t place = placeOf_[meant];
    merge_.references.push_back({span, place == kNone ? std::nullopt : std::optional(texts_[place].span)});
    merge_.remark("broken_reference", quote(span.of(merge_.text)) + " (" + placeOf(passage, sources_) +
                                          ") may no longer lead to the clause that it meant: " +
                                          quote(texts_[meant].span.of(sources_.text(passage.source))));
  }

  Merge& merge_;
  const Sources& sources_;
  size_t answer_;
  LabelledTexts texts_;
  std::vector<size_t> placeOf_;  ///< for a block of the sources, the block of the answer that has it
};

}  // namespace

void checkReferences(Merge& merge, const Sources& sources) {
  flagMovedCopies(merge, sources);
  std::vector<Block> written = blocks::blocksOf(merge.text);
  const bool hasLabels = std::ranges::any_of(written, [](const Block& block) { return !block.label.empty(); });
  if (!hasLabels && blocks::referencesIn(merge.text).empty()) return;
  LabelledTexts texts;
  for (size_t source = 0; source < sources.size(); ++source) texts.add(blocks::blocksOf(sources.text(source)));
  texts.add(std::move(written));
  ReferenceCheck check(merge, sources, std::move(texts));
  check.flagRepeatedLabels();
  check.flagChangedOrder();
  check.flagReferences();
}

}  // namespace thoughtgraph::merging
