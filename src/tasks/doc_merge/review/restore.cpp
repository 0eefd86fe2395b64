#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "../../../core/text.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/letters.h"
#include "../../../text/prose/hash.h"
#include "decisions.h"
#include "layout.h"

namespace thoughtgraph::merging::review {
namespace {

using prose::kNone;

size_t indentOf(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }
size_t columnsOf(std::string_view row) { return blocks::cellsOf(trim(row)).size(); }
prose::Hash keyOf(std::string_view text) { return prose::hashOf(foldedText(text)); }

/// A passage on its way back into the answer.
struct Block {
  Span passage;
  const Layout* source;
  size_t line;  ///< of its source
  /// The line of the answer that it follows, or kNone at the start.
  size_t after = kNone;
  bool joinsTable = false;

  Span table() const { return source->tableOf(line); }
};

class Restoration {
 public:
  explicit Restoration(Draft& draft)
      : draft_(draft), sources_(draft.sources), answer_(draft.answer), layouts_(sources_.count()) {}

  std::vector<Span> run(const Entries& entries) {
    std::vector<Span> widened;
    widened.reserve(entries.size());
    for (const Entry& entry : entries) widened.push_back(wholeBlockOf(entry));
    const SpanSet passages(widened);
    std::vector<std::optional<Span>> keptAs(passages.all().size());
    for (size_t i = 0; i < entries.size(); ++i) {
      if (widened[i].size() > 0 && entries[i].place) keptAs[passages.firstAfter(widened[i].start)] = entries[i].place;
    }
    findLandmarks();
    const SpanSet quoted(draft_.places());
    std::vector<Block> blocks;
    blocks.reserve(keptAs.size());
    for (size_t i = 0; i < keptAs.size(); ++i) blocks.push_back(placed(passages.all()[i], keptAs[i], quoted));

    const std::vector<Span> places = insert(blocks);
    for (Entry& entry : draft_.dropped) markRestored(entry, passages);
    for (Entry& entry : draft_.lost) markRestored(entry, passages);
    draft_.markRead(passages);
    for (Span& span : widened) span = span.size() > 0 ? places[passages.firstAfter(span.start)] : Span();
    return widened;
  }

 private:
  const Layout& layoutOf(size_t source) {
    if (!layouts_[source]) layouts_[source] = std::make_unique<Layout>(sources_.text(source));
    return *layouts_[source];
  }

  /// A loss brings its sentence, a cell its row, and the start of a line its label.
  Span wholeBlockOf(const Entry& entry) {
    const size_t source = sources_.sourceOf(entry.passage);
    const Layout& layout = layoutOf(source);
    const std::string_view words = trim(sources_.textOf(entry.passage));
    if (words.empty()) return {};
    Span span = spanOf(words, layout.text);
    const size_t line = layout.lineAt(span.start);
    if (entry.fields.has("kind") || layout.kindOf(line) == LineKind::Row) span = layout.sentencesAround(span);
    const Span whole = layout.lines[line];
    if (span.start <= whole.start + labelSizeOf(layout.textOf(line)))
      span.start = std::min(span.start, whole.start + indentOf(layout.textOf(line)));
    return sources_.passageAt(source, span);
  }

  /// Lists the passages of the sources whose place in the answer is known, and the answer's tables.
  void findLandmarks() {
    Entries found;
    for (const Paragraph& paragraph : draft_.paragraphs) {
      for (const Entry& entry : paragraph.passages) found.push_back({{}, paragraph.entry.place, entry.passage});
    }
    for (const Entry& entry : draft_.dropped) {
      if (entry.place) found.push_back(entry);
    }
    if (!draft_.hasPassages) findCopiedSentences(found);
    std::vector<size_t> starts;
    starts.reserve(found.size());
    for (const Entry& entry : found) starts.push_back(entry.passage.start);
    for (const size_t i : ascending(starts)) landmarks_.push_back(found[i]);
    for (size_t i = 0; i < answer_.lines.size(); ++i) {
      if (answer_.isHeader(i)) tables_.emplace(keyOf(answer_.textOf(i)), i);
    }
  }

  void findCopiedSentences(Entries& found) const {
    prose::Table copies;
    for (size_t i = 0; i < answer_.sentences.size(); ++i)
      copies.emplace(keyOf(answer_.sentences[i].of(answer_.text)), i);
    for (size_t source = 0; source < layouts_.size(); ++source) {
      if (!layouts_[source]) continue;
      for (const Span& sentence : layouts_[source]->sentences) {
        const auto copy = copies.find(keyOf(sentence.of(sources_.text(source))));
        if (copy != copies.end())
          found.push_back({{}, answer_.sentences[copy->second], sources_.passageAt(source, sentence)});
      }
    }
  }

  Block placed(Span passage, std::optional<Span> anchor, const SpanSet& quoted) {
    const size_t source = sources_.sourceOf(passage);
    const Layout& layout = layoutOf(source);
    Block block{passage, &layout, layout.lineAt(sources_.inSource(passage).start)};
    if (answer_.lines.empty()) return block;
    bool isBesideItsRows = anchor.has_value();
    const auto later =
        std::ranges::partition_point(landmarks_, [&](const Entry& each) { return each.passage.start < passage.start; });
    if (!anchor && later != landmarks_.begin() && sources_.sourceOf(later[-1].passage) == source) {
      anchor = later[-1].place;
      isBesideItsRows = layout.lineAt(sources_.inSource(later[-1].passage).start) >= block.table().start;
    }
    if (anchor) block.after = answer_.lineAt(std::max(anchor->start + 1, anchor->end) - 1);
    if (block.table().size() > 0 && !layout.isHeader(block.line)) joinTable(block, isBesideItsRows);
    while (block.after != kNone && mustGoFurther(block, quoted)) ++block.after;
    return block;
  }

  void joinTable(Block& block, bool isBesideItsRows) const {
    const size_t header = block.table().start;
    const Span table = block.after == kNone ? Span() : answer_.tableOf(block.after);
    if (table.size() > 0) {
      const std::string_view other = answer_.textOf(table.start);
      const std::string_view own = block.source->textOf(header);
      block.joinsTable = isBesideItsRows ? columnsOf(other) == columnsOf(own) : keyOf(other) == keyOf(own);
    }
    const auto namesake = tables_.find(keyOf(block.source->textOf(header)));
    if (block.joinsTable || namesake == tables_.end()) return;
    block.joinsTable = true;
    block.after = block.line == header + 2 ? namesake->second : answer_.tableOf(namesake->second).end - 1;
  }

  /// Whether the next line of the answer belongs with the one that the block would follow.
  bool mustGoFurther(Block& block, const SpanSet& quoted) const {
    const size_t line = block.after;
    if (line + 1 == answer_.lines.size()) return false;
    const Span table = answer_.tableOf(line);
    if (line + 1 < table.end) {
      if (block.joinsTable) return answer_.isHeader(line);
      block.after = table.end - 2;
      return true;
    }
    if (block.joinsTable) return false;
    const size_t end = answer_.lines[line].end;
    const size_t next = quoted.firstAfter(end);
    if (next < quoted.all().size() && quoted.all()[next].start < end &&
        quoted.all()[next].end > answer_.lines[line + 1].start)
      return true;
    // An item keeps the items under it.
    const size_t depth = indentOf(block.source->textOf(block.line));
    return answer_.kindOf(line) == LineKind::Item && answer_.kindOf(line + 1) == LineKind::Item &&
           indentOf(answer_.textOf(line + 1)) > depth && indentOf(answer_.textOf(line + 1)) > 0 &&
           block.source->kindOf(block.line) == LineKind::Item;
  }

  /// What comes before the passage on its line: the indentation of a nested item, or a bullet for a later sentence.
  std::string_view leadOf(const Block& block, LineKind previous) const {
    const std::string_view line = block.source->textOf(block.line);
    if (kindOfLine(line) != LineKind::Item) return {};
    const size_t indent = indentOf(line);
    const bool isLater = sources_.inSource(block.passage).start > block.source->lines[block.line].start + indent;
    const bool hasBullet = contains("-*+", line[indent]);
    if (isLater && !hasBullet) return {};
    const std::string_view lead = line.substr(0, isLater ? labelSizeOf(line) : indent);
    return previous == LineKind::Item ? lead : lead.substr(indent);
  }

  /// Blocks that go to one place, as they are written there.
  struct Insertion {
    Edit edit;
    LineKind last;     ///< the kind of the line that comes before the next block
    bool isTightList;  ///< whether items have no blank line between them here
    const Block* previous = nullptr;
  };

  Insertion insertionAfter(size_t line) const {
    if (line == kNone) return {{{0, 0}, ""}, LineKind::Prose, true};
    const size_t end = answer_.lines[line].end;
    const bool isTight = answer_.followsClosely(line) || answer_.followsClosely(line + 1);
    return {{{end, end}, ""}, answer_.kindOf(line), isTight};
  }

  /// Adds the block, and its paragraphs with their places in the insertion.
  void write(const Block& block, Insertion& insertion, Entries& written) const {
    std::string& text = insertion.edit.text;
    const auto add = [&](Span passage, std::string_view lead) {
      const size_t start = text.size() + indentOf(lead);
      (text += lead) += sources_.textOf(passage);
      written.push_back({{}, Span{start, text.size()}, passage});
    };
    const Block* previous = std::exchange(insertion.previous, &block);
    const std::string_view lead = leadOf(block, insertion.last);
    const Span table = block.table();
    const bool startsAsLine = table.size() > 0 || !trim(lead).empty() ||
                              sources_.inSource(block.passage).start <=
                                  block.source->lines[block.line].start + indentOf(block.source->textOf(block.line));
    const LineKind kind = startsAsLine ? block.source->kindOf(block.line) : LineKind::Prose;
    const bool goesOnWithTable = block.joinsTable || (table.size() > 0 && previous && !previous->joinsTable &&
                                                      previous->source == block.source && previous->table() == table);
    const bool isClose = goesOnWithTable || (kind == LineKind::Item && insertion.last == kind && insertion.isTightList);
    if (previous || block.after != kNone) text += isClose ? "\n" : "\n\n";
    insertion.last = kind;

    const bool needsHeader = table.size() > 0 && !goesOnWithTable && block.source->isHeader(table.start);
    if (needsHeader && block.line != table.start) {
      add(sources_.passageAt(sources_.sourceOf(block.passage), block.source->lines[table.start]), "");
      ((text += '\n') += block.source->textOf(table.start + 1)) += '\n';
    }
    add(block.passage, lead);
    if (needsHeader && sources_.inSource(block.passage).end <= block.source->lines[table.start].end)
      (text += '\n') += block.source->textOf(table.start + 1);
  }

  /// Keeps what follows from running on from the last block.
  void close(Insertion& insertion) const {
    const Block& block = *insertion.previous;
    if (block.after == kNone) {
      if (!answer_.lines.empty()) insertion.edit.text += "\n\n";
    } else if (answer_.followsClosely(block.after + 1) && !block.joinsTable &&
               (insertion.last != LineKind::Item || answer_.kindOf(block.after + 1) != LineKind::Item)) {
      insertion.edit.text += '\n';
    }
  }

  std::vector<Span> insert(const std::vector<Block>& blocks) {
    // Rows that go on with a table come before whatever is to follow it.
    std::vector<size_t> keys;
    keys.reserve(blocks.size());
    for (const Block& block : blocks) keys.push_back((2 * (block.after + 1)) + (block.joinsTable ? 0 : 1));
    const std::vector<size_t> order = ascending(keys);
    std::vector<Edit> edits;
    Entries written;
    std::vector<size_t> editOf;
    std::vector<size_t> entryOf(blocks.size());
    for (size_t i = 0; i < order.size();) {
      const size_t after = blocks[order[i]].after;
      Insertion insertion = insertionAfter(after);
      for (; i < order.size() && blocks[order[i]].after == after; ++i) {
        write(blocks[order[i]], insertion, written);
        entryOf[order[i]] = written.size() - 1;
      }
      close(insertion);
      editOf.resize(written.size(), edits.size());
      edits.push_back(std::move(insertion.edit));
    }

    const std::vector<Span> results = draft_.apply(edits);
    std::vector<Span> spans;
    for (size_t i = 0; i < written.size(); ++i) {
      const Span passage = written[i].passage;
      const Span within = written[i].place.value_or(Span());
      const size_t start = results[editOf[i]].start;
      spans.push_back({start + within.start, start + within.end});
      const Value fields = Value::object({{"span", {}}, {"sources", {}}, {"passages", Value::array()}});
      draft_.paragraphs.push_back(
          {{fields, spans.back(), {}}, {sources_.sourceOf(passage)}, {{sources_.write(passage), {}, passage}}});
    }
    draft_.tidyParagraphs();
    std::vector<Span> places;
    places.reserve(entryOf.size());
    for (const size_t entry : entryOf) places.push_back(spans[entry]);
    return places;
  }

  Draft& draft_;
  const Sources& sources_;
  const Layout answer_;  ///< valid until the blocks are in
  std::vector<std::unique_ptr<Layout>> layouts_;
  Entries landmarks_;    ///< in the order of the sources
  prose::Table tables_;  ///< the line of each header of the answer
};

}  // namespace

std::vector<Span> putBack(Draft& draft, const Entries& passages) {
  return passages.empty() ? std::vector<Span>() : Restoration(draft).run(passages);
}

void restore(Draft& draft, const std::vector<Request>& requests) {
  Entries passages;
  for (const Request& request : requests) {
    const Entry& entry = (draft.*request.list)[request.index];
    if (!entry.fields["restored"].flag()) passages.push_back(entry);
  }
  putBack(draft, passages);
}

}  // namespace thoughtgraph::merging::review
