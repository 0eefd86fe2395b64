#include "sentences.h"

#include <algorithm>
#include <array>

#include "../core/text.h"
#include "../core/tokens.h"
#include "../core/unicode.h"

namespace thoughtgraph {
namespace {

constexpr std::u32string_view kStops = U".!?…؟।";
constexpr std::u32string_view kStopsThatNeedNoSpace = U"。！？";
constexpr std::u32string_view kClosers = U"\"')]”’»」』）";
constexpr auto kAbbreviations = std::to_array<std::string_view>(
    {"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mt", "No", "vs", "Inc", "Ltd", "Co", "Fig", "Art", "Sec"});

bool isAmong(std::u32string_view set, char32_t code) { return set.find(code) != std::u32string_view::npos; }

/// Whether a point after `before` belongs to an initial, an abbreviation or the number of a list item.
bool pointContinues(std::string_view before) {
  size_t start = before.size();
  while (start > 0 && isAlphanumeric(before[start - 1])) --start;
  const std::string_view word = before.substr(start);
  if (word.empty()) return false;
  if (isDigit(word.front())) return before.size() <= 8 && before.find_first_not_of("0123456789. \t") == before.npos;
  const bool standsAlone = start == 0 || isSpace(before[start - 1]) || before[start - 1] == '.';
  return standsAlone && (word.size() == 1 || std::ranges::find(kAbbreviations, word) != kAbbreviations.end());
}

size_t afterClosers(std::string_view text, size_t at) {
  while (at < text.size() && isAmong(kClosers, characterAt(text, at).code)) at += characterAt(text, at).size;
  return at;
}

bool startsSentence(std::string_view rest) {
  if (rest.empty()) return true;
  const size_t next = rest.find_first_not_of(" \t");
  return isSpace(rest.front()) && (next == std::string_view::npos || !isLower(rest[next]));
}

/// Whether what ends a sentence may only be a wrapped line, or the point of an abbreviation such as "Jr.".
bool mayGoOn(std::string_view sentence, std::string_view gap) {
  constexpr size_t kLongestAbbreviation = 4;
  const auto breaks = std::ranges::count(gap, '\n');
  const char last = sentence.back();
  if (last != '.') return breaks == 1 && (isAlphanumeric(last) || (last & 0x80) != 0 || last == ',' || last == '-');
  const std::string_view word = sentence.substr(sentence.find_last_of(" \n") + 1);
  return breaks <= 1 && word.size() <= kLongestAbbreviation && isUpper(word.front());
}

}  // namespace

std::vector<Span> sentencesOf(std::string_view text) {
  std::vector<Span> sentences;
  size_t start = 0;
  const auto endAt = [&](size_t end) {
    const std::string_view sentence = trim(text.substr(start, end - start));
    if (!sentence.empty()) sentences.push_back(spanOf(sentence, text));
    start = end;
  };
  for (size_t at = 0; at < text.size();) {
    if (isAlphanumeric(text[at]) || text[at] == ' ') {
      ++at;
      continue;
    }
    const auto [code, size] = characterAt(text, at);
    const size_t stop = at;
    at += size;
    if (code == '\n') {
      endAt(at);
    } else if (isAmong(kStopsThatNeedNoSpace, code)) {
      endAt(at = afterClosers(text, at));
    } else if (isAmong(kStops, code)) {
      at = afterClosers(text, at);
      if (startsSentence(text.substr(at)) && !(code == '.' && pointContinues(text.substr(start, stop - start))))
        endAt(at);
    }
  }
  endAt(text.size());
  return sentences;
}

std::vector<Span> unwrappedSentencesOf(std::string_view text, size_t usual, size_t most) {
  std::vector<Span> sentences;
  size_t used = 0;
  for (const Span& line : sentencesOf(text)) {
    const size_t tokens = estimateTokens(line.of(text));
    const size_t end = sentences.empty() ? 0 : sentences.back().end;
    const bool isClose = end > 0 && line.start - end < usual && used + tokens <= usual;
    if (isClose && mayGoOn(sentences.back().of(text), Span{end, line.start}.of(text))) {
      sentences.back().end = line.end;
      used += tokens + 1;
      continue;
    }
    used = tokens;
    for (const Span& piece : tokens > most ? piecesOf(line.of(text), most) : std::vector{Span{0, line.size()}}) {
      sentences.push_back({line.start + piece.start, line.start + piece.end});
    }
  }
  return sentences;
}

std::vector<Span> piecesOf(std::string_view text, size_t tokens) {
  std::vector<Span> pieces;
  size_t used = 0;
  const auto add = [&](Span span) {
    const size_t joined = pieces.empty() ? 0 : estimateTokens(Span{pieces.back().end, span.end}.of(text));
    if (pieces.empty() || used + joined > tokens) {
      pieces.push_back(span);
      used = estimateTokens(span.of(text));
    } else {
      pieces.back().end = span.end;
      used += joined;
    }
  };
  for (const Span& sentence : sentencesOf(text)) {
    if (sentence.size() <= tokens || estimateTokens(sentence.of(text)) <= tokens) {
      add(sentence);
      continue;
    }
    // A word is at most as many tokens as its characters are, each taken alone.
    for (size_t start = sentence.start; start < sentence.end;) {
      size_t end = start;
      for (size_t count = 0; end < sentence.end && !isSpace(text[end]);) {
        const size_t size = characterAt(text, end).size;
        count += size == 1 ? 1 : estimateTokens(text.substr(end, size));
        if (count > tokens && end > start) break;
        end += size;
      }
      if (end > start) add({start, end});
      start = std::max(end, start + 1);
    }
  }
  return pieces;
}

}  // namespace thoughtgraph
