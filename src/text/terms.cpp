#include "terms.h"

#include <algorithm>

#include "letters.h"
#include "../core/text.h"
#include "../core/unicode.h"

namespace thoughtgraph {
namespace {

uint64_t edgeKey(uint32_t node, char32_t code) { return (static_cast<uint64_t>(node) << 21) | code; }

bool isInsideWord(char32_t before, char32_t after) {
  return isWordCharacter(before) && isWordCharacter(after) && !isUnspaced(before) && !isUnspaced(after);
}

bool isCapital(char32_t code) { return lowerCaseOf(code) != code; }

bool isMidSentence(std::string_view text, size_t at) {
  return at >= 2 && text[at - 1] == ' ' &&
         (isLetter(text[at - 2]) || text[at - 2] == ',' || static_cast<unsigned char>(text[at - 2]) >= 0x80);
}

void dropLowerCaseIfName(std::vector<Span>& places, std::string_view text) {
  const auto isCapitalised = [&](const Span& place) { return isCapital(characterAt(text, place.start).code); };
  const auto isName = [&](const Span& place) { return isCapitalised(place) && isMidSentence(text, place.start); };
  const auto capitalised = static_cast<size_t>(std::ranges::count_if(places, isCapitalised));
  if (2 * capitalised >= places.size() && std::ranges::any_of(places, isName)) {
    std::erase_if(places, [&](const Span& place) { return !isCapitalised(place); });
  }
}

}  // namespace

TermFinder::TermFinder(const std::vector<std::string>& terms) {
  for (const std::string& term : terms) add(singleLine(term));
}

TermFinder::Case TermFinder::caseOf(std::string_view spelling) {
  if (std::ranges::none_of(spelling, isLower) && std::ranges::any_of(spelling, isUpper)) return Case::Capitals;
  return !spelling.empty() && isCapital(characterAt(spelling, 0).code) ? Case::Name : Case::Any;
}

void TermFinder::add(const std::string& spelling) {
  const std::string key = foldedText(spelling);
  if (key.empty() || key.size() > kLongestTerm) return terms_.push_back({spelling, Case::Any});
  uint32_t node = 0;
  for (size_t at = 0; at < key.size(); at += characterAt(key, at).size) {
    const auto [edge, isNew] = edges_.try_emplace(edgeKey(node, characterAt(key, at).code), endings_.size());
    if (isNew) endings_.push_back(0);
    node = edge->second;
  }
  if (endings_[node] == 0) {
    terms_.push_back({spelling, caseOf(spelling)});
    endings_[node] = static_cast<uint32_t>(terms_.size());
  }
  Term& term = terms_[endings_[node] - 1];
  term.wanted = std::min(term.wanted, caseOf(spelling));
}

std::optional<TermFinder::Match> TermFinder::longestAt(std::string_view text, size_t start) const {
  std::optional<Match> longest;
  uint32_t node = 0;
  for (size_t at = start; at < text.size();) {
    const auto [code, size] = characterAt(text, at);
    const auto edge = edges_.find(edgeKey(node, folded(code)));
    if (edge == edges_.end()) break;
    node = edge->second;
    at += size;
    while (isWhiteSpace(code) && at < text.size() && isWhiteSpace(characterAt(text, at).code))
      at += characterAt(text, at).size;
    if (endings_[node] == 0 || (at < text.size() && isInsideWord(code, characterAt(text, at).code))) continue;
    const size_t term = endings_[node] - 1;
    if (terms_[term].wanted != Case::Capitals || caseOf(Span{start, at}.of(text)) == Case::Capitals)
      longest = {term, at};
  }
  return longest;
}

std::vector<Mentions> TermFinder::findIn(std::string_view text) const {
  std::vector<Mentions> all;
  all.reserve(terms_.size());
  for (const Term& term : terms_) all.push_back({term.spelling});
  char32_t previous = ' ';
  size_t matchedUpTo = 0;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = characterAt(text, at);
    if (at >= matchedUpTo && code != ' ' && !isInsideWord(previous, code)) {
      if (const auto match = longestAt(text, at)) all[match->term].places.push_back({at, matchedUpTo = match->end});
    }
    previous = code;
    at += size;
  }
  for (size_t i = 0; i < all.size(); ++i) {
    if (terms_[i].wanted == Case::Name) dropLowerCaseIfName(all[i].places, text);
  }
  return all;
}

}  // namespace thoughtgraph
