#include "lines.h"

#include <algorithm>

#include "../core/text.h"

namespace thoughtgraph {
namespace {

size_t afterBlanks(std::string_view line, size_t at) {
  return std::min(line.find_first_not_of(" \t", at), line.size());
}

bool isLabel(std::string_view word) {
  if (word == "-" || word == "*" || word == "+" || word == "•") return true;
  if (word.size() < 2) return false;
  const bool isClosed = word.back() == '.' || word.back() == ')';
  if (isClosed) word.remove_suffix(1);
  if (word.starts_with('(')) word.remove_prefix(1);
  if (word.empty()) return false;
  const auto hasOnly = [&](std::string_view set) { return word.find_first_not_of(set) == std::string_view::npos; };
  if (isDigit(word.front()) && hasOnly("0123456789.")) return contains(word, '.') || (isClosed && word.size() <= 3);
  return isClosed && ((word.size() == 1 && isLetter(word.front())) || hasOnly("ivx") || hasOnly("IVX"));
}

std::string_view wordAt(std::string_view line, size_t at) {
  constexpr size_t kLongestLabel = 16;
  const std::string_view start = line.substr(at, kLongestLabel);
  const size_t end = start.find_first_of(" \t");
  return end == std::string_view::npos ? std::string_view() : start.substr(0, end);
}

bool isHeadingMark(std::string_view word) {
  return !word.empty() && word.find_first_not_of('#') == std::string_view::npos;
}

/// Few lines that a writer ended are this long.
constexpr size_t kShortestWrapped = 50;

bool mayGoOn(std::string_view line, std::string_view next) {
  const LineKind kind = kindOfLine(line);
  return (kind == LineKind::Prose || kind == LineKind::Item) && kindOfLine(next) == LineKind::Prose &&
         (line.size() >= kShortestWrapped || isLower(trim(next).front()));
}

bool endsSentence(std::string_view line) {
  const size_t last = line.find_last_not_of("\"')]*_");
  return last == std::string_view::npos || contains(".:;!?", line[last]) || line.ends_with("。");
}

/// Adds lines with no blank one between them. One break in mid-sentence shows that they were wrapped.
void addUnwrapped(const std::vector<Span>& run, std::string_view text, std::vector<Span>& lines) {
  const auto goesOn = [&](size_t i) { return i > 0 && mayGoOn(run[i - 1].of(text), run[i].of(text)); };
  bool isWrapped = false;
  for (size_t i = 1; i < run.size(); ++i) isWrapped = isWrapped || (goesOn(i) && !endsSentence(run[i - 1].of(text)));
  for (size_t i = 0; i < run.size(); ++i) {
    if (isWrapped && goesOn(i)) {
      lines.back().end = run[i].end;
    } else {
      lines.push_back(run[i]);
    }
  }
}

}  // namespace

LineKind kindOfLine(std::string_view line) {
  const size_t start = afterBlanks(line, 0);
  if (line.substr(start).starts_with('|')) return LineKind::Row;
  const std::string_view word = wordAt(line, start);
  if (isHeadingMark(word)) return LineKind::Heading;
  return isLabel(word) ? LineKind::Item : LineKind::Prose;
}

size_t labelSizeOf(std::string_view line) {
  size_t at = afterBlanks(line, 0);
  if (const std::string_view word = wordAt(line, at); isHeadingMark(word)) at = afterBlanks(line, at + word.size());
  if (const std::string_view word = wordAt(line, at); isLabel(word)) at = afterBlanks(line, at + word.size());
  return at;
}

std::vector<size_t> barsIn(std::string_view row) {
  std::vector<size_t> bars;
  for (size_t at = 0; at < row.size(); at += row[at] == '\\' ? 2 : 1) {
    if (row[at] == '|') bars.push_back(at);
  }
  return bars;
}

bool isTableRule(std::string_view row) {
  return row.find_first_not_of("|-: \t") == std::string_view::npos && contains(row, '-') && contains(row, '|');
}

std::vector<Span> unwrappedLinesOf(std::string_view text) {
  std::vector<Span> lines;
  std::vector<Span> run;
  for (const std::string_view line : split(text, '\n')) {
    if (const std::string_view words = trim(line); !words.empty()) {
      run.push_back({spanOf(line, text).start, spanOf(words, text).end});
    } else {
      addUnwrapped(run, text, lines);
      run.clear();
    }
  }
  addUnwrapped(run, text, lines);
  return lines;
}

}  // namespace thoughtgraph
