#include "parts.h"

#include <algorithm>
#include <cstdint>

#include "../core/text.h"
#include "../core/tokens.h"
#include "../core/unicode.h"
#include "blocks/lines.h"
#include "letters.h"
#include "sentences.h"

namespace thoughtgraph {
namespace {

/// What a cut parts, from the worst place to the best.
enum class Break : uint8_t { Harmful, Line, Sentence, Paragraph };

/// One part may end at `gap.start`, and the next go on at `gap.end`.
struct Cut {
  Span gap;
  Break kind;
};

/// How far from its even share a part may end, for the sake of a better break.
constexpr size_t kLeewayDivisor = 4;

bool isWithinCharacter(std::string_view text, size_t at) {
  if (at >= text.size() || (text[at] & 0xC0) != 0x80) return false;
  for (size_t back = 1; back <= std::min<size_t>(at, 3); ++back) {
    if (characterAt(text, at - back).size > back) return true;
  }
  return false;
}

size_t afterSpace(std::string_view text, size_t at) {
  while (at < text.size() && isWhiteSpace(characterAt(text, at).code)) at += characterAt(text, at).size;
  return at;
}

size_t beforeSpace(std::string_view text, size_t at) {
  while (at > 0) {
    size_t last = at - 1;
    while (last > 0 && isWithinCharacter(text, last)) --last;
    const auto [code, size] = characterAt(text, last);
    if (last + size != at || !isWhiteSpace(code)) break;
    at = last;
  }
  return at;
}

/// How far `tokens` reach from `at`. No byte is more than a token, so a step of as many bytes as are left always fits,
/// and the pieces of a text never count less than the whole.
size_t reachOf(std::string_view text, size_t at, size_t tokens) {
  constexpr size_t kLongestWord = 32;
  while (at < text.size() && tokens > 0) {
    size_t end = at + std::min(tokens, text.size() - at);
    // A step that ends before a space is counted exactly.
    const size_t space = text.substr(end, kLongestWord).find(' ');
    const size_t wordEnd = space == std::string_view::npos ? std::min(end + kLongestWord, text.size()) : end + space;
    size_t used = estimateTokens(Span{at, wordEnd}.of(text));
    if (used <= tokens && !isWithinCharacter(text, wordEnd)) {
      end = wordEnd;
    } else {
      while (end > at && isWithinCharacter(text, end)) --end;
      end = std::max(end, at + characterAt(text, at).size);
      used = estimateTokens(Span{at, end}.of(text));
      if (used > tokens) break;
    }
    tokens -= used;
    at = end;
  }
  return at;
}

bool isMarkdownHeading(std::string_view line) { return blocks::headingLevel(line.substr(0, sizeof("###### "))) > 0; }

/// A Markdown heading, or a short line in capitals.
bool isHeading(std::string_view line) {
  constexpr size_t kLongestPlainHeading = 60;
  if (isMarkdownHeading(line)) return true;
  return line.size() <= kLongestPlainHeading && !line.starts_with('|') && std::ranges::any_of(line, isUpper) &&
         std::ranges::all_of(line, [](char c) { return !isLower(c) && (c & 0x80) == 0; });
}

/// The gaps between the sentences and lines of a stretch that starts with no space.
std::vector<Cut> cutsIn(std::string_view text, Span stretch) {
  // A little more is read, to see the gap at the very end.
  constexpr size_t kLookAhead = 8;
  const std::string_view view = text.substr(stretch.start, stretch.size() + kLookAhead);
  const std::vector<Span> sentences = sentencesOf(view);
  std::vector<Cut> cuts;
  size_t lineStart = 0;
  for (size_t i = 0; i + 1 < sentences.size() && sentences[i].end <= stretch.size(); ++i) {
    const Span gap{sentences[i].end, sentences[i + 1].start};
    const auto breaks = std::ranges::count(gap.of(view), '\n');
    const std::string_view line = Span{lineStart, gap.start}.of(view);
    const bool isRow = line.starts_with('|');
    Break kind = Break::Sentence;
    if (breaks == 0 ? isRow || isMarkdownHeading(line) : isHeading(line)) {
      kind = Break::Harmful;
    } else if (breaks > 1 || (breaks == 1 && view[gap.end] == '#')) {
      kind = Break::Paragraph;
    } else if (breaks == 1 && !isRow && !blocks::endsSentence(line)) {
      kind = Break::Line;
    }
    cuts.push_back({{stretch.start + gap.start, stretch.start + gap.end}, kind});
    if (breaks > 0) lineStart = gap.end;
  }
  return cuts;
}

/// The end of a word in (`least`, `most`], else of a character: the last up to `ideal`, else the first after it.
size_t wordEndNear(std::string_view text, size_t least, size_t ideal, size_t most) {
  for (size_t at = ideal; at > least; --at) {
    if (isSpace(text[at])) return beforeSpace(text, at);
  }
  for (size_t at = ideal; at <= most; ++at) {
    if (isSpace(text[at])) return at;
  }
  for (size_t at = ideal; at > least; --at) {
    if (!isWithinCharacter(text, at) && !isCombining(characterAt(text, at).code)) return at;
  }
  return ideal;
}

/// Where a part ends whose new text starts at `fresh`: near `ideal`, and at `most` at the latest.
size_t endOfPart(std::string_view text, size_t fresh, size_t ideal, size_t most) {
  const size_t leeway = (ideal - fresh) / kLeewayDivisor;
  const auto distanceOf = [&](const Cut& cut) {
    return std::max(cut.gap.start, ideal) - std::min(cut.gap.start, ideal);
  };
  const std::vector<Cut> cuts = cutsIn(text, {fresh, most});
  const Cut* near = nullptr;
  const Cut* nearest = nullptr;
  size_t lineStart = fresh;
  for (const Cut& cut : cuts) {
    if (cut.gap.end <= ideal && contains(cut.gap.of(text), '\n')) lineStart = cut.gap.end;
    if (cut.kind == Break::Harmful) continue;
    if (nearest == nullptr || distanceOf(cut) < distanceOf(*nearest)) nearest = &cut;
    if (distanceOf(cut) > leeway) continue;
    if (near == nullptr || cut.kind > near->kind || (cut.kind == near->kind && distanceOf(cut) < distanceOf(*near)))
      near = &cut;
  }
  if (near != nullptr) return near->gap.start;
  // A whole sentence is worth more unevenness, and a whole row or heading any.
  const bool isInProse = text[lineStart] != '|' && text[lineStart] != '#';
  if (nearest != nullptr && (!isInProse || distanceOf(*nearest) <= 2 * leeway)) return nearest->gap.start;
  return wordEndNear(text, std::max(fresh, ideal - (2 * leeway)), ideal, most);
}

/// The start of the first word at or after `at`.
size_t wordStartFrom(std::string_view text, size_t at) {
  for (; at < text.size() && !isSpace(text[at - 1]); ++at) {
    if (isWithinCharacter(text, at)) continue;
    const char32_t code = characterAt(text, at).code;
    if (isUnspaced(code) && !isCombining(code)) break;
  }
  return afterSpace(text, at);
}

/// Where the last `overlap` tokens of a part start: with a row, or a sentence if one is near, else with a word.
size_t startOfOverlap(std::string_view text, Span part, size_t overlap) {
  text = text.substr(0, part.end);
  // Never the whole part, so that each starts after the one before it.
  const size_t skipped = std::max(estimateTokens(part.of(text)), overlap + 1) - overlap;
  size_t start = wordStartFrom(text, std::max(reachOf(text, part.start, skipped), part.start + 1));
  // The end of a text may count a little more than its share.
  for (size_t step = 1; estimateTokens(text.substr(start)) > overlap; step *= 2)
    start = wordStartFrom(text, std::min(start + step, part.end));

  const size_t lineStart = part.start + Span{part.start, start}.of(text).rfind('\n') + 1;
  const bool isInRow = lineStart < start && text[lineStart] == '|';
  for (const Cut& cut : cutsIn(text, part)) {
    if (cut.gap.end < start || cut.kind < Break::Sentence) continue;
    if (isInRow || cut.gap.end - start <= (part.end - start) / 2) return afterSpace(text, cut.gap.end);
  }
  // A line of a list or of a plain table is not started in its middle.
  const size_t lineEnd = std::min(text.find('\n', start), part.end);
  constexpr size_t kLongestRow = 200;
  const bool isInLine = lineStart < start && lineStart > part.start && lineEnd - lineStart <= kLongestRow;
  if (!isInRow && isInLine && lineEnd < part.end) return afterSpace(text, lineEnd);
  return isInRow ? part.end : start;
}

/// The tokens of each of the fewest parts that hold `all`, which is more than one does.
size_t evenShareOf(size_t all, size_t tokens, size_t overlap) {
  const size_t step = tokens - overlap;
  const size_t count = (all - overlap + step - 1) / step;
  return overlap + ((all - overlap + count - 1) / count);
}

}  // namespace

std::vector<Span> partsOf(std::string_view text, size_t tokens, size_t overlap) {
  text = text.substr(0, beforeSpace(text, text.size()));
  size_t fresh = afterSpace(text, 0);  // the first byte that no part has yet
  if (fresh == text.size()) return {};
  size_t left = text.size() - fresh <= tokens ? 0 : estimateTokens(text.substr(fresh));
  if (left <= tokens) return {{fresh, text.size()}};
  tokens = std::max<size_t>(tokens, 1);
  overlap = std::min(overlap, tokens / 2);

  std::vector<Span> parts;
  while (fresh < text.size()) {
    size_t start =
        parts.empty() || overlap == 0 ? fresh : afterSpace(text, startOfOverlap(text, parts.back(), overlap));
    size_t most = reachOf(text, start, tokens);
    if (most <= fresh) {
      start = fresh;
      // One character may be more than a tiny part holds.
      most = std::max(reachOf(text, start, tokens), start + characterAt(text, start).size);
    }
    const size_t repeated = estimateTokens(Span{start, fresh}.of(text));
    // The count of what is left runs a little low over many parts.
    if (left + repeated <= tokens) left = estimateTokens(text.substr(fresh));
    size_t end = text.size();
    if (most < end && left + repeated > tokens) {
      const size_t ideal = reachOf(text, start, evenShareOf(left + repeated, tokens, overlap));
      end = beforeSpace(text, endOfPart(text, fresh, ideal > fresh ? std::min(ideal, most) : most, most));
    }
    parts.push_back({start, end});
    const size_t next = afterSpace(text, end);
    left -= std::min(left, estimateTokens(Span{fresh, next}.of(text)));
    fresh = next;
  }
  return parts;
}

}  // namespace thoughtgraph
