#include "spellings.h"

#include <algorithm>

#include "../../../core/json.h"
#include "../../../core/order.h"
#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/unicode.h"
#include "../../../text/letters.h"

namespace thoughtgraph::counting {
namespace {

constexpr size_t kContextBytes = 36;
constexpr size_t kLeastTokensForContext = 1200;

std::string_view contextOf(Span place, std::string_view text) {
  Span wide{place.start - std::min(place.start, kContextBytes), std::min(text.size(), place.end + kContextBytes)};
  const auto isInsideCharacter = [&](size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; };
  while (isInsideCharacter(wide.start)) ++wide.start;
  while (isInsideCharacter(wide.end)) --wide.end;
  // Whole words, where the script has spaces.
  const size_t first = Span{wide.start, place.start}.of(text).find_first_of(" \n");
  const size_t last = Span{place.end, wide.end}.of(text).find_last_of(" \n");
  if (wide.start > 0 && first != std::string_view::npos) wide.start += first;
  if (wide.end < text.size() && last != std::string_view::npos) wide.end = place.end + last;
  return wide.of(text);
}

}  // namespace

Spellings::Spellings(const CountingInput& input, std::vector<Mentions> found, size_t tokens)
    : tokens(tokens), text_(input.text.text()) {
  for (Mentions& mentions : found) {
    if (input.keywords || !mentions.places.empty()) all.push_back(std::move(mentions));
  }
}

std::string Spellings::lineFor(std::string_view term, std::string_view context) const {
  const bool hasContext = !context.empty() && tokens >= kLeastTokensForContext;
  return toJson(inlined(term)) + (hasContext ? ", as in " + toJson(inlined(context)) : "");
}

std::string Spellings::shown(size_t index) const {
  const Mentions& mentions = all[index];
  return lineFor(mentions.term, mentions.places.empty() ? "" : contextOf(mentions.places.front(), text_));
}

std::string Spellings::shown(const ControlTerm& control) const { return lineFor(control.term, control.context); }

std::vector<std::pair<size_t, size_t>> Spellings::listedTogether() const {
  std::vector<Span> places;
  std::vector<size_t> terms;
  for (size_t i = 0; i < all.size(); ++i) {
    places.insert(places.end(), all[i].places.begin(), all[i].places.end());
    terms.resize(places.size(), i);
  }
  const auto order = stableOrder(places.size(), [&](size_t a, size_t b) { return places[a].start < places[b].start; });
  constexpr size_t kLongestGap = 16;
  std::vector<std::pair<size_t, size_t>> pairs;
  for (size_t i = 1; i < order.size(); ++i) {
    const size_t left = order[i - 1];
    const size_t right = order[i];
    const Span gap{places[left].end, places[right].start};
    if (terms[left] == terms[right] || gap.size() > kLongestGap) continue;
    // Not after a comma, where "and" often starts a new clause.
    const std::string between = singleLine(gap.of(text_));
    if (between != "and" && between != "and the") continue;
    // "the United States and U.S. allies"
    if (initialsOf(bareWords(all[terms[left]].term)) == bareKey(all[terms[right]].term)) continue;
    pairs.emplace_back(terms[left], terms[right]);
  }
  return pairs;
}

std::vector<std::string> bareWords(std::string_view term) {
  const std::string key = foldedText(term);
  std::vector<std::string> words;
  bool isInWord = false;
  for (size_t at = 0; at < key.size(); at += characterAt(key, at).size) {
    const auto character = characterAt(key, at);
    const bool wasInWord = std::exchange(isInWord, isWordCharacter(character.code));
    if (isInWord && !wasInWord) words.emplace_back();
    if (isInWord) words.back().append(key, at, character.size);
  }
  if (words.size() > 1 && words.front() == "the") words.erase(words.begin());
  return words;
}

std::string initialsOf(const std::vector<std::string>& words) {
  std::string initials;
  for (const std::string& word : words) initials.append(word, 0, characterAt(word, 0).size);
  return initials;
}

std::string bareKey(std::string_view term) { return join(bareWords(term), ""); }

}  // namespace thoughtgraph::counting
