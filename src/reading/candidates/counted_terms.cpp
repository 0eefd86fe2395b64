#include "counted_terms.h"

#include <unordered_map>
#include <utility>

#include "../choose/cues.h"
#include "../clean/decoration.h"
#include "../clean/scan.h"
#include "json_strings.h"
#include "loose_json.h"
#include "pairs.h"
#include "tables.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kNear = 200;

enum class Layout : uint8_t { Lines, Bullets, Table, Sentences };

struct Row {
  std::string_view term;
  double count;
};

/// Rows of one layout with no line between them.
struct Block {
  std::vector<Row> rows;
  Span span;
  Layout layout = Layout::Lines;
  Ending ending = Ending::Complete;
};

Layout layoutOf(std::string_view line, const Pair& first) {
  if (line[0] == '|') return Layout::Table;
  if (afterBullet(line, 0) > 0) return Layout::Bullets;
  return first.isSentence ? Layout::Sentences : Layout::Lines;
}

/// How a block ends, given the line after it.
Ending endingBefore(std::string_view line, bool isLastLine) {
  const std::string_view item = line.substr(afterBullet(line, 0));
  if (startsWithEllipsis(item)) return Ending::Elided;
  const bool isItem = (item.size() < line.size() || isAnyOf(line[0], "|-\"")) && !isRule(line);
  const bool isStump = line.ends_with(':') ? !contains(line, ' ') || isItem
                                           : isItem && !line.ends_with('.') && std::ranges::count(item, ' ') < 4;
  return isLastLine && isStump && !isAboutTheAnswer(item) ? Ending::CutOff : Ending::Complete;
}

/// Of several columns of numbers, the counts are those that are headed so, or else the first that does not number the
/// rows.
std::optional<Block> blockOf(Table table) {
  const auto terms = termColumn(table);
  if (!terms) return std::nullopt;
  std::erase_if(table.rows,
                [&](const Table::Row& row) { return row[*terms].empty() || isAboutTheAnswer(row[*terms]); });
  size_t counts = 0;
  int bestMerit = 0;
  for (size_t column = 0; column < table.header.size(); ++column) {
    if (!std::ranges::all_of(table.rows, [&](const Table::Row& row) { return countIn(row[column]).has_value(); }))
      continue;
    const bool numbersRows = (column == 0 && table.numbersRows(column)) || table.isHeaded(column, "rank|id|first");
    const int merit = table.isHeaded(column, "total") ? 3
                      : table.isHeaded(column, "count|counts|mentions|occurrences|times|frequency")
                          ? 2
                          : (numbersRows ? 0 : 1);
    if (merit <= bestMerit) continue;
    bestMerit = merit;
    counts = column;
  }
  if (bestMerit == 0 || table.rows.empty()) return std::nullopt;
  Block block{{}, table.span, Layout::Table, table.ending};
  for (const Table::Row& row : table.rows) block.rows.push_back({row[*terms], *countIn(row[counts])});
  return block;
}

std::vector<Block> blocksIn(std::string_view text) {
  std::vector<Block> blocks;
  Block block;
  size_t blockIndent = 0;
  size_t noTableBefore = 0;
  const auto close = [&](Ending ending) {
    block.ending = ending;
    if (!block.rows.empty()) blocks.push_back(std::move(block));
    block = {};
  };
  for (size_t start = skipWhile(text, 0, isGap), next = 0; start < text.size(); start = next) {
    if (auto table = start < noTableBefore ? std::nullopt : tableAt(text, start)) {
      noTableBefore = table->span.end;
      if (auto rows = blockOf(std::move(*table))) {
        close(Ending::Complete);
        next = skipWhile(text, rows->span.end, isGap);
        blocks.push_back(std::move(*rows));
        continue;
      }
    }
    const std::string_view line = trim(text.substr(start, lineEnd(text, start) - start));
    next = skipWhile(text, start + line.size(), isGap);
    if (line.empty()) continue;
    const std::vector<Pair> pairs = pairsOfLine(line);
    const size_t indent = start - skipBackWhile(text, start, isBlank);
    if (pairs.empty()) {
      // What is indented under a term, such as the places where it stands, does not end the block.
      if (indent <= blockIndent || startsWithEllipsis(line)) close(endingBefore(line, next == text.size()));
      continue;
    }
    const Layout layout = layoutOf(line, pairs[0]);
    const bool followsBlankLine = byteAt(text, start - indent - 2) == '\n';
    if (followsBlankLine || (layout == Layout::Sentences) != (block.layout == Layout::Sentences))
      close(Ending::Complete);
    for (const Pair& pair : pairs) {
      if (isAboutTheAnswer(pair.term.of(line))) continue;
      if (block.rows.empty()) {
        const bool opensLine = pair.term.start == skipWhile(line, afterBullet(line, 0), isBlank) || line[0] == '|' ||
                               pair.term.end == pair.end;
        block = {{}, {opensLine ? start : start + pair.term.start, 0}, layout};
        blockIndent = indent;
      }
      block.span.end = start + pair.end;
      block.rows.push_back({pair.term.of(line), pair.count});
    }
    const std::string_view rest = trim(line.substr(pairs.back().end));
    if (contains(rest, "...")) close(Ending::Elided);
    if (next == text.size() && rest.starts_with(',') && !isAnyOf(rest.back(), ".!")) close(Ending::CutOff);
  }
  close(Ending::Complete);
  return blocks;
}

/// Blocks that make one list.
class List {
 public:
  List(std::string_view text, size_t from, const Block& first)
      : text_(text),
        whole_{{}, first.span, first.layout},
        label_(labelOf(Words(leadOf(text, from, first.span.start)))) {
    append(first);
  }

  size_t end() const { return whole_.span.end; }

  /// Whether the block belongs to this list, as more of its rows or as a remark on it.
  bool takes(const Block& block) {
    const std::string_view gap = trim(Span{end(), block.span.start}.of(text_));
    const Words lead(leadOf(text_, end(), block.span.start));
    const Label label = labelOf(lead);
    const bool isAnswer = label_ == Label::None || label_ >= Label::Described;
    if (whole_.ending != Ending::Complete || gap.size() > 2 * kNear) return false;
    // "The answer: Peru is named most, 4 times" picks out a row, and does not replace the list.
    const bool picksOut = block.layout == Layout::Sentences && block.rows.size() < whole_.rows.size();
    if ((label == Label::Answer && !picksOut) || retracts(Words(gap))) return false;
    if (isAnswer && isRemark(block, lead)) {
      repairs_.add(Repair::StrayKey);
      return true;
    }
    const bool isNextGroup =
        isAnswer && block.layout == whole_.layout && label == Label::None && isName(lead) &&
        std::ranges::none_of(block.rows, [&](const Row& row) { return places_.contains(row.term); });
    const bool goesOn = !contains(gap, '\n') && (gap.empty() || !startsLine(text_, spanOf(gap, text_).start)) &&
                        block.layout == whole_.layout;
    if (!goesOn && !isNextGroup) return false;
    append(block);
    return true;
  }

  Candidate candidate(const CleanText& clean) const {
    Candidate list{{}, whole_.span, whole_.ending, repairs_};
    Value::Object members;
    for (const auto& [term, count] : whole_.rows) {
      members.emplace_back(unescaped(clean.inReply(spanOf(term, text_)).of(clean.reply())), count);
    }
    list.value = withoutRepeatedKeys(std::move(members), list.repairs);
    list.repairs.add(Repair::Layout);
    return list;
  }

 private:
  void append(const Block& block) {
    isTight_ |= block.rows.size() > 1;
    for (const Row& row : block.rows) {
      if (addsUp(row) && namesTotal(row.term)) {
        repairs_.add(Repair::StrayKey);
        continue;
      }
      places_.try_emplace(row.term, whole_.rows.size());
      whole_.rows.push_back(row);
      sum_ += row.count;
    }
    whole_.span.end = block.span.end;
    whole_.ending = block.ending;
  }

  /// Whether its count is the sum of the list's counts, or the number of its terms.
  bool addsUp(const Row& row) const {
    return !whole_.rows.empty() && (row.count == sum_ || row.count == static_cast<double>(whole_.rows.size()));
  }

  bool isRemark(const Block& block, const Words& lead) const {
    if (block.layout == Layout::Sentences && whole_.layout != Layout::Sentences) return true;
    if (block.rows.size() < whole_.rows.size() + 2 && opensRemarks(lead)) return true;
    // A count that adds up may be chance, so the row must also stand apart.
    const bool standsApart =
        block.layout != whole_.layout || (isTight_ && block.layout != Layout::Bullets && lead.empty());
    return std::ranges::all_of(block.rows, [&](const Row& row) {
      const auto place = places_.find(row.term);
      if (place != places_.end()) return whole_.rows[place->second].count == row.count;
      return (addsUp(row) || namesTotal(row.term)) && standsApart;
    });
  }

  std::string_view text_;
  Block whole_;
  Label label_;
  std::unordered_map<std::string_view, size_t> places_;
  double sum_ = 0;
  bool isTight_ = false;  ///< blank lines do not part all its rows
  Repairs repairs_;
};

}  // namespace

Candidates countedTerms(const CleanText& clean) {
  const std::string text = withoutDecoration(clean);
  const std::vector<Block> blocks = blocksIn(text);
  Candidates lists;
  for (size_t i = 0; i < blocks.size();) {
    List list(text, i == 0 ? 0 : blocks[i - 1].span.end, blocks[i]);
    ++i;
    while (i < blocks.size() && list.takes(blocks[i])) ++i;
    lists.push_back(list.candidate(clean));
  }
  return lists;
}

}  // namespace thoughtgraph::reading
