#include "unexplained.h"

#include <algorithm>

#include "../../core/order.h"
#include "../../core/unicode.h"
#include "../../text/letters.h"

namespace thoughtgraph {
namespace {

/// In a script without spaces, a word is all that stands between two marks.
template <typename Visit>
void forEachWord(std::string_view text, Span stretch, Visit visit) {
  size_t start = stretch.start;
  for (size_t at = start; at < stretch.end;) {
    const auto [code, size] = characterAt(text, at);
    if (!isWordCharacter(code) && !isIgnorable(code)) {
      if (at > start) visit(Span{start, at});
      start = at + size;
    }
    at += size;
  }
  if (stretch.end > start) visit(Span{start, stretch.end});
}

bool startsWithCapital(std::string_view text, Span word) { return isCapital(characterAt(text, word.start).code); }

}  // namespace

Unexplained::Unexplained(std::string_view text, const std::vector<std::string>& known) : text_(text) {
  size_t names = 0;
  size_t others = 0;
  for (const Mentions& term : TermFinder(known).findIn(text)) {
    if (term.places.empty()) continue;
    mentions_.insert(mentions_.end(), term.places.begin(), term.places.end());
    ++(std::ranges::all_of(term.places, [&](Span place) { return startsWithCapital(text, place); }) ? names : others);
  }
  stableSort(mentions_, [](Span a, Span b) { return a.start < b.start; });
  constexpr size_t kFewestNames = 3;
  areNames_ = names >= kFewestNames && others == 0;
  if (!areNames_) return;
  forEachWord(text, {0, text.size()}, [&](Span word) {
    if (!startsWithCapital(text, word)) commonWords_.insert(foldedText(word.of(text)));
  });
}

std::vector<Unexplained::Word> Unexplained::wordsOf(Span sentence) const {
  std::vector<Word> words;
  forEachWord(text_, sentence, [&](Span word) {
    const auto mention = std::ranges::upper_bound(mentions_, word.start, {}, &Span::end);
    const bool isKnown = mention != mentions_.end() && mention->start <= word.start && word.end <= mention->end;
    const bool mayBeName =
        startsWithCapital(text_, word) && (!words.empty() || !commonWords_.contains(foldedText(word.of(text_))));
    words.push_back({word, isKnown ? Kind::Known : !areNames_ || mayBeName ? Kind::Suspect : Kind::Plain});
  });
  return words;
}

Span Unexplained::contextOf(const std::vector<Word>& words, size_t suspect) const {
  constexpr size_t kBefore = 3;
  constexpr size_t kAfter = 2;
  constexpr size_t kLongestName = 8;
  // Whether a word and the next could be one name: "Papua New" and a known "Guinea".
  const auto runsOn = [&](size_t at) {
    return areNames_ && words[at].kind != Kind::Plain && words[at + 1].kind != Kind::Plain &&
           words[at].span.end + 1 == words[at + 1].span.start;
  };
  Span name{suspect, suspect + 1};
  while (name.size() < kLongestName && name.end < words.size() && runsOn(name.end - 1)) ++name.end;
  while (name.size() < kLongestName && name.start > 0 && runsOn(name.start - 1)) --name.start;
  Span range = name;
  while (range.start > 0 && name.start - range.start < kBefore && words[range.start - 1].kind != Kind::Known)
    --range.start;
  while (range.end < words.size() && range.end - name.end < kAfter && words[range.end].kind != Kind::Known) ++range.end;
  // Half a name would pass for a term: "Mexico" of "New Mexico".
  const auto splitsName = [&](size_t at) {
    return at > 0 && at < words.size() && words[at - 1].span.end + 1 == words[at].span.start &&
           startsWithCapital(text_, words[at - 1].span) && startsWithCapital(text_, words[at].span);
  };
  for (size_t added = 0; added < kLongestName && splitsName(range.start); ++added) --range.start;
  for (size_t added = 0; added < kLongestName && splitsName(range.end); ++added) ++range.end;
  return range;
}

std::vector<Span> Unexplained::excerptsOf(const std::vector<Span>& sentences) const {
  std::unordered_set<std::string> shown;
  std::vector<Span> excerpts;
  for (const Span& sentence : sentences) {
    const std::vector<Word> words = wordsOf(sentence);
    size_t shownUpTo = 0;
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i].kind != Kind::Suspect || !shown.insert(foldedText(words[i].span.of(text_))).second) continue;
      const Span range = contextOf(words, i);
      if (shownUpTo == 0 || range.start > shownUpTo) excerpts.push_back(words[range.start].span);
      shownUpTo = std::max(shownUpTo, range.end);
      excerpts.back().end = words[shownUpTo - 1].span.end;
    }
  }
  return excerpts;
}

}  // namespace thoughtgraph
