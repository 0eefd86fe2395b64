#include "unexplained.h"

#include <algorithm>
#include <utility>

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

std::vector<Span>::const_iterator Unexplained::firstMentionAfter(size_t at) const {
  return std::ranges::upper_bound(mentions_, at, {}, &Span::end);
}

std::vector<Span> Unexplained::suspectsIn(Span sentence) const {
  std::vector<Span> suspects;
  bool isFirst = true;
  forEachWord(text_, sentence, [&](Span word) {
    const bool startsSentence = std::exchange(isFirst, false);
    const auto mention = firstMentionAfter(word.start);
    if (mention != mentions_.end() && mention->start <= word.start && word.end <= mention->end) return;
    if (areNames_ && !startsWithCapital(text_, word)) return;
    if (!areNames_ || !startsSentence || !commonWords_.contains(foldedText(word.of(text_)))) suspects.push_back(word);
  });
  return suspects;
}

std::vector<Span> Unexplained::sentencesToRead(const std::vector<Span>& sentences) const {
  std::unordered_set<std::string> shown;
  std::vector<Span> toRead;
  for (const Span& sentence : sentences) {
    const size_t before = shown.size();
    for (const Span& word : suspectsIn(sentence)) shown.insert(foldedText(word.of(text_)));
    if (shown.size() > before) toRead.push_back(sentence);
  }
  return toRead;
}

std::string Unexplained::blanked(Span sentence) const {
  const std::vector<Span> suspects = areNames_ ? suspectsIn(sentence) : std::vector<Span>();
  const auto touches = [&](Span left, Span right) { return left.end + 1 == right.start; };
  std::string out;
  size_t copied = sentence.start;
  for (auto mention = firstMentionAfter(copied); mention != mentions_.end() && mention->end <= sentence.end;
       ++mention) {
    const auto extendsIt = [&](Span word) { return touches(word, *mention) || touches(*mention, word); };
    if (mention->start < copied || std::ranges::any_of(suspects, extendsIt)) continue;
    out.append(Span{copied, mention->start}.of(text_)).append("___");
    copied = mention->end;
  }
  return out.append(Span{copied, sentence.end}.of(text_));
}

}  // namespace thoughtgraph
