#include "terms.h"

#include <algorithm>

#include "../core/text.h"
#include "../core/unicode.h"
#include "graphemes.h"
#include "letters.h"

namespace thoughtgraph {
namespace {

uint64_t edgeKey(uint32_t node, char32_t code) { return (static_cast<uint64_t>(node) << 21) | code; }

bool isInsideWord(char32_t before, char32_t after) {
  if (!isWordCharacter(before) || !isWordCharacter(after)) return false;
  return isCombining(after) || (!isUnspaced(before) && !isUnspaced(after));
}

/// What a walk through a text has just passed.
class Context {
 public:
  char32_t previous() const { return previous_; }

  /// After a word or a comma on the same line, where a capital means a name.
  bool isMidSentence() const { return sentenceGoesOn_ && (previous_ == ' ' || isUnspaced(previous_)); }

  void pass(char32_t base, char firstByte) {
    if (base != ' ') {
      sentenceGoesOn_ = base == ',' || (isWordCharacter(base) && base > '9');
    } else if (previous_ == ' ' || (isSpace(firstByte) && firstByte != ' ')) {
      sentenceGoesOn_ = false;  // a new line or column
    }
    previous_ = base;
  }

 private:
  char32_t previous_ = ' ';
  bool sentenceGoesOn_ = false;
};

void leaveOutLowerCaseIfRarer(Mentions& mentions, std::string_view text) {
  std::vector<Span> capitalised;
  std::vector<Span> lowerCase;
  for (const Span& place : mentions.places)
    (isCapital(Graphemes(text, place.start).base()) ? capitalised : lowerCase).push_back(place);
  if (capitalised.size() < lowerCase.size()) return;
  mentions.places = std::move(capitalised);
  mentions.otherCase = std::move(lowerCase);
}

}  // namespace

TermFinder::TermFinder(const std::vector<std::string>& terms, MatchCase matchCase) {
  for (const std::string& term : terms) add(singleLine(term), matchCase);
}

TermFinder::Case TermFinder::usualCaseOf(std::string_view spelling) {
  bool hasCapital = false;
  bool hasSmallLetter = false;
  for (Graphemes graphemes(spelling); !graphemes.atEnd(); graphemes.advance()) {
    hasCapital |= isCapital(graphemes.base());
    hasSmallLetter |= isSmallLetter(graphemes.base());
  }
  if (hasCapital && !hasSmallLetter) return Case::Capitals;
  return isCapital(Graphemes(spelling).base()) ? Case::Name : Case::Any;
}

uint32_t TermFinder::insert(uint32_t root, std::string_view key) {
  uint32_t node = root;
  for (size_t at = 0; at < key.size(); at += characterAt(key, at).size) {
    const auto [edge, isNew] = edges_.try_emplace(edgeKey(node, characterAt(key, at).code), endings_.size());
    if (isNew) endings_.push_back(kNone);
    node = edge->second;
  }
  return node;
}

uint32_t TermFinder::follow(uint32_t node, char32_t code) const {
  const auto edge = node == kNone ? edges_.end() : edges_.find(edgeKey(node, code));
  return edge == edges_.end() ? kNone : edge->second;
}

void TermFinder::add(const std::string& spelling, MatchCase matchCase) {
  const std::string key = foldedText(spelling);
  if (key.empty() || spelling.size() > kLongestTerm) return terms_.push_back({spelling, Case::Any});
  const bool isAsGiven = matchCase == MatchCase::Always;
  Case wanted = isAsGiven ? Case::AsGiven : Case::Any;
  if (matchCase == MatchCase::Usual) wanted = usualCaseOf(spelling);

  const uint32_t foldedNode = insert(kFoldedRoot, key);
  const uint32_t node = isAsGiven ? insert(kCasedRoot, normalisedText(spelling)) : foldedNode;
  if (endings_[node] == kNone) {
    terms_.push_back({spelling, wanted, endings_[foldedNode]});
    endings_[node] = endings_[foldedNode] = static_cast<uint32_t>(terms_.size() - 1);
  }
  Term& term = terms_[endings_[node]];
  term.wanted = std::min(term.wanted, wanted);
}

TermFinder::Matches TermFinder::longestAt(std::string_view text, size_t start) const {
  Matches longest;
  uint32_t node = kFoldedRoot;
  uint32_t casedNode = kCasedRoot;
  bool hasSmallLetter = false;
  for (Graphemes graphemes(text, start); !graphemes.atEnd();) {
    for (const char32_t code : graphemes.codes()) {
      node = follow(node, lowerCaseOf(code));
      if (node == kNone) return longest;
      casedNode = follow(casedNode, code);
    }
    const char32_t base = graphemes.base();
    const size_t end = graphemes.span().end;
    // A word in capitals may keep its ß, whose capital is rare.
    hasSmallLetter = hasSmallLetter || (isSmallLetter(base) && graphemes.span().of(text) != "ß");
    graphemes.advance();
    while (base == ' ' && graphemes.base() == ' ') graphemes.advance();

    uint32_t term = endings_[node];
    if (term == kNone || isInsideWord(base, graphemes.base())) continue;
    longest.inAnyCase = {term, end};
    if (terms_[term].wanted == Case::AsGiven) {
      term = casedNode == kNone ? kNone : endings_[casedNode];
    } else if (terms_[term].wanted == Case::Capitals && hasSmallLetter) {
      term = kNone;
    }
    if (term != kNone) longest.counted = {term, end};
  }
  return longest;
}

std::vector<Mentions> TermFinder::findIn(std::string_view text) const {
  std::vector<Mentions> all;
  all.reserve(terms_.size());
  for (const Term& term : terms_) all.push_back({term.spelling});
  std::vector<uint8_t> isCapitalisedMidSentence(terms_.size());
  size_t countedUpTo = 0;
  size_t leftOutUpTo = 0;
  Context context;
  for (Graphemes graphemes(text); !graphemes.atEnd(); graphemes.advance()) {
    const char32_t base = graphemes.base();
    const size_t at = graphemes.span().start;
    if (at >= countedUpTo && base != ' ' && !isInsideWord(context.previous(), base)) {
      const auto [counted, inAnyCase] = longestAt(text, at);
      if (counted.term != kNone) {
        all[counted.term].places.push_back({at, countedUpTo = counted.end});
        if (isCapital(base) && context.isMidSentence()) isCapitalisedMidSentence[counted.term] = 1;
      }
      if (inAnyCase.end > counted.end && at >= leftOutUpTo) {
        for (uint32_t term = inAnyCase.term; term != kNone; term = terms_[term].nextVariant)
          all[term].otherCase.push_back({at, leftOutUpTo = inAnyCase.end});
      }
    }
    context.pass(base, text[at]);
  }
  for (size_t i = 0; i < all.size(); ++i) {
    if (terms_[i].wanted == Case::Name && isCapitalisedMidSentence[i] != 0) leaveOutLowerCaseIfRarer(all[i], text);
  }
  return all;
}

}  // namespace thoughtgraph
