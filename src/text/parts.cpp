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

bool isWithinCharacter(std::string_view text, size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; }

size_t afterSpace(std::string_view text, size_t at) {
  while (at < text.size() && isSpace(text[at])) ++at;
  return at;
}

size_t beforeSpace(std::string_view text, size_t at) {
  while (at > 0 && isSpace(text[at - 1])) --at;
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

/// A Markdown heading, or a short line in capitals.
bool isHeading(std::string_view line) {
  constexpr size_t kLongestPlainHeading = 60;
  if (blocks::headingLevel(line) > 0) return true;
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
    if (breaks == 0 ? isRow || blocks::headingLevel(line) > 0 : isHeading(line)) {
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

/// Where the end of a part that has at most `overlap` tokens starts: with a sentence if one is near, else with a word.
size_t startOfOverlap(std::string_view text, Span part, size_t overlap) {
  const size_t tokens = estimateTokens(part.of(text));
  // Never the whole part, so that each starts after the one before it.
  size_t least = reachOf(text, part.start, std::max(tokens, overlap + 1) - overlap);
  // Cut text may count a little more than its share.
  while (least < part.end && (least == part.start || isWithinCharacter(text, least))) ++least;
  const auto fits = [&](size_t start) { return estimateTokens(Span{start, part.end}.of(text)) <= overlap; };
  for (size_t step = 1; least < part.end; step *= 2) {
    size_t start = least;
    const size_t middle = least + ((part.end - least) / 2);
    const std::vector<Cut> cuts = cutsIn(text, part);
    const auto cut =
        std::ranges::find_if(cuts, [&](const Cut& c) { return c.gap.end >= least && c.kind > Break::Line; });
    const size_t space = Span{least, middle}.of(text).find_first_of(" \t\n");
    if (cut != cuts.end() && cut->gap.end < part.end && (cut->gap.end <= middle || text[cut->gap.end] == '|')) {
      start = cut->gap.end;
    } else if (space != std::string_view::npos) {
      start = least + space;
    } else if (!isUnspaced(characterAt(text, least).code) || isCombining(characterAt(text, least).code)) {
      start = least + std::min(Span{least, part.end}.of(text).find_first_of(" \t\n"), part.end - least);
    }
    start = afterSpace(text, start);
    if (start >= part.end || fits(start)) return start;
    least = start + step;
    while (isWithinCharacter(text, least)) ++least;
  }
  return afterSpace(text, part.end);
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
    size_t start = parts.empty() || overlap == 0 ? fresh : startOfOverlap(text, parts.back(), overlap);
    size_t most = reachOf(text, start, tokens);
    if (most <= fresh) most = reachOf(text, start = fresh, tokens);
    // One character may be more than a tiny part holds.
    most = std::max(most, fresh + characterAt(text, fresh).size);
    size_t end = most;
    if (most < text.size()) {
      const size_t repeated = estimateTokens(Span{start, fresh}.of(text));
      const size_t step = tokens - overlap;
      const size_t count = std::max<size_t>((std::max(left + repeated, overlap) - overlap + step - 1) / step, 2);
      const size_t share = (left + repeated + ((count - 1) * overlap) + count - 1) / count;
      const size_t ideal = reachOf(text, start, std::min(share, tokens));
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
