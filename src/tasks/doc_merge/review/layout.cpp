#include "layout.h"

#include <algorithm>
#include <string>

#include "../../../core/text.h"
#include "../../../text/sentences.h"

namespace thoughtgraph::merging::review {
namespace {

/// The last that starts at or before `at`, or else the first.
size_t indexAt(const std::vector<Span>& spans, size_t at) {
  const auto next = static_cast<size_t>(std::ranges::upper_bound(spans, at, {}, &Span::start) - spans.begin());
  return std::max<size_t>(next, 1) - 1;
}

}  // namespace

Layout::Layout(std::string_view whole) : text(whole), lines(unwrappedLinesOf(whole)) {
  for (size_t i = 0; i < lines.size(); ++i) {
    if (kindOf(i) == LineKind::Row) {
      if (tables_.empty() || tables_.back().end != i || !followsClosely(i)) tables_.push_back({i, i});
      ++tables_.back().end;
      sentences.push_back(lines[i]);
      continue;
    }
    std::string line(textOf(i));
    std::ranges::replace(line, '\n', ' ');
    const size_t label = labelSizeOf(line);
    for (const Span& sentence : sentencesOf(std::string_view(line).substr(label)))
      sentences.push_back({lines[i].start + label + sentence.start, lines[i].start + label + sentence.end});
  }
}

size_t Layout::lineAt(size_t at) const { return indexAt(lines, at); }

bool Layout::followsClosely(size_t line) const {
  return line > 0 && line < lines.size() &&
         std::ranges::count(Span{lines[line - 1].end, lines[line].start}.of(text), '\n') == 1;
}

Span Layout::tableOf(size_t line) const {
  return kindOf(line) == LineKind::Row ? tables_[indexAt(tables_, line)] : Span();
}

bool Layout::isHeader(size_t line) const {
  const Span table = tableOf(line);
  return table.size() > 1 && table.start == line && isTableRule(textOf(line + 1));
}

Span Layout::sentencesAround(Span span) const {
  if (sentences.empty() || span.size() == 0) return span;
  const Span first = sentences[indexAt(sentences, span.start)];
  const Span last = sentences[indexAt(sentences, span.end - 1)];
  return {first.end > span.start ? std::min(span.start, first.start) : span.start, std::max(span.end, last.end)};
}

Span Layout::tidyCut(Span span) const {
  if (lines.empty()) return span;
  const size_t first = lineAt(span.start);
  const size_t last = lineAt(span.end - 1);
  const size_t words = lines[first].start + labelSizeOf(textOf(first));
  size_t next = span.end;
  while (next < lines[last].end && isSpace(text[next])) ++next;
  const bool endsLine = text.substr(0, lines[last].end).find_first_not_of(".;", next) == std::string_view::npos;

  if (span.start <= words && endsLine) {
    // Rows without their header would be no table.
    if (isHeader(last) && tableOf(last).size() > 2) return {span.start, span.start};
    const size_t end = isHeader(last) ? last + 1 : last;
    if (end + 1 == lines.size()) return {first > 0 ? lines[first - 1].end : 0, lines[end].end};
    // Of the gaps before and after it, the wider stays.
    if (followsClosely(first)) return {lines[first - 1].end, lines[end].end};
    return {lines[first].start, lines[end + 1].start};
  }
  // The label belongs to what is left of the line.
  if (span.start <= words) return {std::min(words, next), next};
  if (!endsLine && !contains(".,;:)", text[next]) && isSpace(text[span.start - 1])) return {span.start, next};
  while (span.start > words && isSpace(text[span.start - 1])) --span.start;
  return span;
}

}  // namespace thoughtgraph::merging::review
