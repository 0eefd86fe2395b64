#include "lines.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../letters.h"
#include "labels.h"

namespace thoughtgraph::blocks {
namespace {

constexpr size_t kShortestWrappedLine = 40;
constexpr size_t kWidestWrap = 135;

std::vector<Line> writtenLines(std::string_view text) {
  std::vector<Line> lines;
  std::string_view fence;
  bool followsBlank = true;
  const size_t start = text.starts_with("\uFEFF") ? 3 : 0;
  for (const std::string_view whole : split(text.substr(start), '\n')) {
    const std::string_view line = trim(whole);
    if (line.empty()) {
      followsBlank = true;
    } else if (!fence.empty()) {
      lines.back().span.end = spanOf(line, text).end;
      if (line.starts_with(fence)) fence = {};
      followsBlank = false;
    } else {
      const bool opens = line.starts_with("```") || line.starts_with("~~~");
      // One that is never closed is ordinary text.
      if (opens && text.find("\n" + std::string(whole.substr(0, spanOf(line, whole).start + 3)),
                             spanOf(line, text).end) != std::string_view::npos)
        fence = line.substr(0, 3);
      lines.push_back({spanOf(line, text), spanOf(line, whole).start, followsBlank, !fence.empty()});
      followsBlank = false;
    }
  }
  return lines;
}

bool startsBlock(std::string_view line) {
  return bulletSize(line) > 0 || headingLevel(line) > 0 || looksLikeRow(line) || line.starts_with("<!--");
}

bool breaksInMidSentence(std::string_view line, std::string_view next) {
  return line.size() >= kShortestWrappedLine && !endsSentence(line) && !line.ends_with(':') &&
         isSmallLetter(characterAt(next, 0).code) && !labelAt(next);
}

/// The width to which the text was wrapped, or 0 if its lines end where its writer ended them.
size_t wrapWidth(std::string_view text, const std::vector<Line>& lines) {
  size_t width = 0;
  size_t breaks = 0;
  size_t longer = 0;
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::string_view line = lines[i - 1].span.of(text);
    const size_t size = lines[i - 1].indent + utf16Length(line.substr(0, 4 * kWidestWrap));
    if (size > kWidestWrap) {
      ++longer;
    } else if (!lines[i].followsBlank && breaksInMidSentence(line, lines[i].span.of(text))) {
      width = std::max(width, size);
      ++breaks;
    }
  }
  return breaks > longer && 8 * breaks >= lines.size() ? width : 0;
}

bool goesOn(std::string_view text, const Line& last, const Line& line, size_t width) {
  const std::string_view before = last.span.of(text);
  const std::string_view next = line.span.of(text);
  if (line.followsBlank || last.isCode || line.isCode || startsBlock(next)) return false;
  if (headingLevel(before) > 0 || looksLikeRow(before)) return false;
  if (breaksInMidSentence(before, next)) return true;
  // "… under section" and "7. This …" are one sentence, as are "in two steps:" and "(1) ask, and (2) …".
  const bool isCited = namesAClause(before.substr(before.rfind(' ') + 1));
  if (labelAt(next) && !isCited && (endsSentence(before) || !next.starts_with('(') || line.indent > last.indent))
    return false;
  if (width == 0) return false;
  const bool isInMidSentence = isLower(before.back()) || isLower(next.front());
  if (!labelAt(next) && isInMidSentence && before.size() > kShortestWrappedLine && line.indent == last.indent)
    return true;
  const size_t word = std::min(next.size(), next.find(' '));
  return 8 * (last.indent + utf16Length(before) + 1 + word) > 7 * width;
}

}  // namespace

std::vector<Line> linesOf(std::string_view text) {
  const std::vector<Line> written = writtenLines(text);
  const size_t width = wrapWidth(text, written);
  std::vector<Line> lines;
  for (size_t i = 0; i < written.size(); ++i) {
    if (i > 0 && goesOn(text, written[i - 1], written[i], width)) {
      lines.back().span.end = written[i].span.end;
    } else {
      lines.push_back(written[i]);
    }
  }
  return lines;
}

size_t bulletSize(std::string_view line) {
  if (line.empty()) return 0;
  const auto [code, size] = characterAt(line, 0);
  const bool isBullet = std::u32string_view(U"-*+•◦▪●·").find(code) != std::u32string_view::npos;
  if (!isBullet || size >= line.size() || !isSpace(line[size])) return 0;
  return std::min(line.size(), line.find_first_not_of(" \t", size));
}

bool startsWithPlusSign(std::string_view line) {
  constexpr size_t kRoomForCurrency = 5;
  return line.starts_with("+ ") && std::ranges::any_of(line.substr(bulletSize(line), kRoomForCurrency), isDigit);
}

size_t headingLevel(std::string_view line) {
  constexpr size_t kDeepest = 6;
  const size_t level = line.find_first_not_of('#');
  return level <= kDeepest && line[level] == ' ' ? level : 0;
}

bool endsSentence(std::string_view text) {
  for (bool isTrimmed = true; isTrimmed;) {
    isTrimmed = false;
    for (const std::string_view closer : {"\"", "'", ")", "*", "_", "”", "’", "»", "」"}) {
      if (!text.ends_with(closer)) continue;
      text.remove_suffix(closer.size());
      isTrimmed = true;
    }
  }
  return std::ranges::any_of(std::initializer_list<std::string_view>{".", "!", "?", ";", "。", "！", "？", "؟", "।"},
                             [&](std::string_view stop) { return text.ends_with(stop); });
}

bool looksLikeRow(std::string_view line) {
  return (line.starts_with('|') && line.size() > 1) || (contains(line, " | ") && !contains(line, "[Conflict:"));
}

std::vector<std::string_view> cellsOf(std::string_view row) {
  std::vector<std::string_view> cells;
  size_t start = row.starts_with('|') ? 1 : 0;
  for (size_t at = start; at < row.size(); ++at) {
    if (row[at] == '\\') {
      ++at;
    } else if (row[at] == '|') {
      cells.push_back(trim(Span{start, at}.of(row)));
      start = at + 1;
    }
  }
  if (start < row.size() || cells.empty()) cells.push_back(trim(row.substr(start)));
  return cells;
}

}  // namespace thoughtgraph::blocks
