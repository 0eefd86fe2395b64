#include <algorithm>

#include "../../core/text.h"
#include "../prose/cues.h"
#include "../sentences.h"
#include "search.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {
namespace {

using Kind = Word::Kind;

constexpr size_t kMostPieces = 8;
constexpr size_t kLeastWords = 4;
constexpr size_t kMostSkippedBytes = 600;

std::vector<Range> piecesOf(const Words& quote) {
  std::vector<Range> pieces{{0, quote.size()}};
  for (size_t i = 1; i < quote.size(); ++i) {
    if (quote[i].gap != Word::Gap::Ellipsis || quote[i].kind == Kind::Joint) continue;
    pieces.back().last = quote[i - 1].kind == Kind::Joint ? i - 1 : i;
    pieces.push_back({i, quote.size()});
  }
  return pieces;
}

/// "Including but not limited to" and the like negate nothing after them.
bool isIdiom(const prose::Tokens& tokens, size_t at) {
  const std::string phrase = tokens.spelling(at) + ' ' + tokens.spelling(at + 1);
  return phrase == "not limited" || phrase == "without limitation" || phrase == "不 限" ||
         (at > 1 && tokens.spelling(at - 2) == "whether");
}

/// Whether the stretch has a negation, other than within brackets that it closes.
bool negates(std::string_view text, Span stretch) {
  static const prose::NumberFormat kFormat({});
  const prose::Tokens tokens(text, stretch, kFormat);
  size_t depth = 0;
  size_t negatedAt = SIZE_MAX;  // the least depth of a negation that still governs
  for (size_t at = 0; at < tokens.size();) {
    if (tokens[at].isAmong(U"(（")) ++depth;
    if (tokens[at].isAmong(U")）") && depth > 0) {
      if (negatedAt == depth) negatedAt = SIZE_MAX;
      --depth;
    }
    const prose::Cue cue = prose::cueAt(tokens, at);
    using prose::Sense;
    const bool isNegative = cue.sense == Sense::Negation || cue.sense == Sense::Denial || cue.sense == Sense::Without ||
                            cue.sense == Sense::Exception || (cue.sense == Sense::Duty && cue.side == prose::kExempt) ||
                            (cue.tokens > 1 && (tokens.spelling(at) == "not" || tokens.spelling(at) == "no")) ||
                            isNegation(tokens.spelling(at));
    // "Non-public" negates one word.
    if (isNegative && !isIdiom(tokens, at) && tokens.spelling(at) + tokens.spelling(at + 1) != "non-")
      negatedAt = std::min(negatedAt, depth);
    at += cue.tokens;
  }
  return negatedAt != SIZE_MAX;
}

/// Where the last sentence that starts after `from`, and at or before the word, starts. Else `from`.
size_t sentenceStartOf(const Words& words, size_t from, size_t index) {
  const std::string_view text = Span{from, words[index].end}.of(words.text());
  size_t start = 0;
  size_t end = 0;
  for (const Span& sentence : sentencesOf(text)) {
    // What ends without a stop may be a wrapped line, or may lead into a list.
    const std::string_view before = text.substr(0, end);
    if (before.ends_with('.') || before.ends_with("。")) start = sentence.start;
    end = sentence.end;
  }
  return std::min<size_t>(from + start, words[index].start);
}

bool isOfFigure(const Words& words, size_t index) {
  const std::string_view word = words.spelling(index);
  return words[index].kind == Kind::Figure || isNumberWord(word) || isUnit(word);
}

/// Whether the text still says the same when the words between two pieces are skipped.
bool canSkip(const Words& words, Range before, size_t next) {
  const size_t from = words[before.last - 1].end;
  if (words[next].start - from > kMostSkippedBytes) return false;
  // "The fee is … $500" must not pass over the fee to reach the deposit.
  for (size_t i = before.last; i < next && isOfFigure(words, next); ++i) {
    if (isOfFigure(words, i)) return false;
  }
  const size_t sentence = sentenceStartOf(words, from, next);
  if (negates(words.text(), {sentence, words[next].start})) return false;
  if (sentence == from) return true;
  // Nor may a negation at the cut be lost, or be carried into another sentence.
  const Range cut{before.last - 1, std::min(before.last + 1, next)};
  return words[before.last].gap >= Word::Gap::Punctuation || !negates(words.text(), words.spanOf(cut));
}

/// Each match of the next piece, joined to the nearest chain before it.
std::vector<Match> joined(const Words& words, const std::vector<Match>& chains, const std::vector<Match>& pieces) {
  std::vector<Match> longer;
  size_t passed = 0;
  for (const Match& piece : pieces) {
    const size_t used = passed;
    while (passed < chains.size() && chains[passed].words.last <= piece.words.first) ++passed;
    if (passed == used) continue;
    const Match& chain = chains[passed - 1];
    const bool overlaps = !longer.empty() && chain.words.first < longer.back().words.last;
    if (!overlaps && canSkip(words, chain.words, piece.words.first))
      longer.push_back({{chain.words.first, piece.words.last}, chain.slips + piece.slips + 1});
  }
  return longer;
}

}  // namespace

std::vector<Match> shortenedMatchesOf(const Source& source, const Words& quote) {
  const std::vector<Range> pieces = piecesOf(quote);
  if (pieces.size() < 2 || pieces.size() > kMostPieces || quote.lengthOf({0, quote.size()}) < kLeastWords) return {};
  std::vector<Match> chains = matchesOf(source, quote, pieces[0]);
  for (size_t i = 1; i < pieces.size() && !chains.empty(); ++i)
    chains = joined(source.words, chains, matchesOf(source, quote, pieces[i]));
  return chains;
}

}  // namespace thoughtgraph::quotes
