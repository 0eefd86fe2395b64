#include "edges.h"

#include <algorithm>

#include "../../core/unicode.h"
#include "../letters.h"
#include "characters.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {
namespace {

using Kind = Word::Kind;
using Gap = Word::Gap;

/// Whether the joint at `index` lies within a range, a date, or a figure such as "1 500" or "2 1/2".
bool joinsOneFigure(const Words& words, size_t index) {
  if (words.spelling(index) == "-") return true;
  const std::string_view before = words.spelling(index - 1);
  const std::string_view after = words.spelling(index + 1);
  const std::string_view gap = words.spanOf({index, index + 1}).of(words.text());
  const bool isOneSpace = gap == " " || gap == "\u00A0" || gap == "\u2009" || gap == "\u202F";
  if (!isOneSpace || before.size() - (before.starts_with('-') ? 1 : 0) > 3) return false;
  const bool isFraction = after.size() <= 4 && after.find('/') == 1;
  return isFraction || std::min(after.find_first_of(".,"), after.size()) == 3;
}

bool isOneNumber(const Words& words, size_t index) {
  const std::string_view before = words.spelling(index - 1);
  const std::string_view word = words.spelling(index);
  if (words[index - 1].kind == Kind::Figure) return isScale(word);
  if (words[index].kind == Kind::Figure) return words[index].gap == Gap::None && isScale(before);
  if (!isNumberWord(before) || !isNumberWord(word)) return false;
  // "The first three years" has two numbers.
  return words[index].gap != Gap::Space || isScale(word) || isScale(before) || before.ends_with("ty");
}

bool isNegatedWithoutSpace(const Words& words, size_t index) {
  const std::string_view rest = words.key().substr(words[index].keyStart);
  for (const std::string_view ending : {"ない", "なかっ", "ません"}) {
    if (rest.starts_with(ending)) return true;
  }
  // These end words in which they negate nothing: "unless", "South Africa".
  const std::string_view before = words.key().substr(0, words[index].keyStart);
  return isNegatingPrefix(words.spelling(index - 1)) && !before.ends_with("除非") && !before.ends_with("南非");
}

/// One code for the marks that stand for each other.
char32_t markOf(char32_t code) {
  code = plainOf(folded(code));
  if (code == '\'') return '"';
  if (code == U'。') return '.';
  return code == U'—' ? U'-' : code;
}

/// The character at the start or at the end of a text that is not empty.
Character characterOf(std::string_view text, bool isAtEnd) {
  size_t at = isAtEnd ? text.size() - 1 : 0;
  while (at > 0 && text.size() - at < 4 && (text[at] & 0xC0) == 0x80) --at;
  const Character character = characterAt(text, at);
  return isAtEnd && at + character.size != text.size() ? Character{kReplacementCharacter, 1} : character;
}

/// How many bytes of `marks` the quote has too, read outwards from the words. It may have more.
size_t sharedSize(std::string_view marks, std::string_view quoted, bool isBackwards) {
  // So that each of many matches takes constant time.
  constexpr size_t kMostMarks = 40;
  const size_t size = marks.size();
  size_t shared = 0;
  for (size_t count = 0; count < kMostMarks && !marks.empty() && !quoted.empty(); ++count) {
    const Character wanted = characterOf(quoted, isBackwards);
    const Character found = characterOf(marks, isBackwards);
    quoted = quoted.substr(isBackwards ? 0 : wanted.size, quoted.size() - wanted.size);
    if (markOf(wanted.code) != markOf(found.code)) continue;
    marks = marks.substr(isBackwards ? 0 : found.size, marks.size() - found.size);
    if (!isWhiteSpace(found.code)) shared = size - marks.size();
  }
  return shared;
}

std::string_view marksBefore(const Words& words, size_t index) {
  if (index > 0 && words[index - 1].kind == Kind::Joint) --index;
  const size_t start = index == 0 ? 0 : words[index - 1].end;
  return Span{start, words[index].kind == Kind::Joint ? words[index].end : words[index].start}.of(words.text());
}

}  // namespace

bool isTiedToPrevious(const Words& words, size_t index) {
  if (index == 0 || index == words.size()) return false;
  const Word& before = words[index - 1];
  const Word& word = words[index];
  if (word.kind == Kind::Joint) return joinsOneFigure(words, index);
  if (before.kind == Kind::Joint) return joinsOneFigure(words, index - 1);
  if (word.gap >= Gap::Punctuation) return false;
  if (isOneNumber(words, index)) return true;

  const std::string_view first = words.spelling(index - 1);
  const std::string_view second = words.spelling(index);
  if (before.kind == Kind::Unspaced) return word.gap != Gap::Apostrophe && isNegatedWithoutSpace(words, index);
  // A fraction sign belongs to the digits before it: "1½".
  if (before.kind == Kind::Figure && word.kind == Kind::Sign) {
    const char32_t code = characterAt(second, 0).code;
    return (code >= U'¼' && code <= U'¾') || (code >= U'⅐' && code <= U'⅞');
  }
  // "HK$" is another currency.
  if (second == "$") return word.gap == Gap::None && before.isCapitalised && first.size() <= 2 && first != "us";
  if (before.kind == Kind::Sign || word.kind == Kind::Sign || word.kind == Kind::Unspaced) return false;
  switch (word.gap) {
    case Gap::None:  // "A4", "5th" and "$5m", but not "USD500" or "30days"
      return second == "m" || second == "mm" || !isUnit(before.kind == Kind::Letters ? first : second);
    case Gap::Space:
      return first == "non";
    case Gap::Apostrophe:
      return second == "t" || first == "n";
    case Gap::HyphenAtLineEnd:
      return !word.isCapitalised || isNegatingPrefix(first) || isNegatingSuffix(second);
    default:
      return isNegatingPrefix(first) || isNegatingSuffix(second);
  }
}

Span spanWithMarks(const Words& text, Range range, const Words& quote) {
  const Span span = text.spanOf(range);
  return {span.start - sharedSize(marksBefore(text, range.first), marksBefore(quote, 0), true),
          span.end + sharedSize(marksBefore(text, range.last), marksBefore(quote, quote.size()), false)};
}

}  // namespace thoughtgraph::quotes
