#include "numbering.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "../../core/text.h"
#include "lexicon.h"
#include "number_format.h"
#include "scanner.h"

namespace thoughtgraph::prose {
namespace {

using Kind = Token::Kind;
using Place = NumberFormat::Place;

/// The 3 of "Page 1 of 3", and each number of "Documents 1, 2 and 3".
bool goesOnWithReference(const Tokens& tokens, size_t at) {
  if (tokens[at - 2].kind == Kind::Digits && contains(" page seite ", " " + tokens.spelling(at - 3) + " "))
    return contains(" of von sur ", " " + tokens.spelling(at - 1) + " ");
  constexpr size_t kLongestList = 16;
  // "3, 4, and 5"
  const bool followsCommaAnd =
      tokens[at - 2].isAmong(U",") && tokens[at - 3].kind == Kind::Digits && tokens.spelling(at - 1) == "and";
  size_t first = followsCommaAnd ? at - 3 : at;
  while (at - first < kLongestList && tokens[first - 2].kind == Kind::Digits &&
         (tokens[first - 1].isAmong(U",&-") || tokens.spelling(first - 1) == "and"))
    first -= 2;
  return (tokens[first - 1].isCapitalised || tokens[first - 2].isAmong(U"([")) &&
         contains(" documents docs sources sections clauses articles ", " " + tokens.spelling(first - 1) + " ");
}

/// The 4 of "(serves 4)", unlike that of "3) stir, 4) serve".
bool isInBrackets(const Tokens& tokens, size_t at) {
  constexpr size_t kLongestAside = 32;
  for (size_t back = 1; back <= kLongestAside && !tokens[at - back].isAmong(U")"); ++back) {
    if (tokens[at - back].isAmong(U"(")) return true;
  }
  return false;
}

}  // namespace

bool isNumbering(const Tokens& tokens, size_t at, bool startsClause) {
  const Token& before = tokens[at - 1];
  const Token& next = tokens[at + 1];
  const std::string digits = tokens.spelling(at);
  if (digits.starts_with('.') || digits.find_first_not_of("0123456789.") != std::string::npos) return false;
  const bool isUnitNext = next.meaning.isUnit() && !(next.isCapitalised && next.meaning.role == Role::Unit);
  if (before.meaning.role == Role::Reference) {
    const bool isSure =
        before.isCapitalised || before.kind != Kind::Word || digits.size() <= 2 || contains(digits, '.');
    return isSure && (!isUnitNext || next.kind == Kind::Unspaced);
  }
  if (std::ranges::any_of(split(digits, '.'), [](std::string_view part) { return part.size() > 3; })) return false;
  if (!isUnitNext && (digits.size() <= 2 || contains(digits, '.')) && goesOnWithReference(tokens, at)) return true;
  const auto isInSequence = [&](Place place) { return tokens.numberFormat().isInSequence(digits, place); };
  if (before.isAmong(U"(（") && next.isAmong(U")）") && digits.size() == 1) {
    if (startsClause) return true;
    // "Section 4(2)"
    const bool isPart = before.isGlued || tokens[at - 2].meaning.role == Role::Reference;
    return tokens[at + 2].kind == Kind::Word && (isPart || isInSequence(Place::BeforeBracket).value_or(true));
  }
  if (!startsClause) {
    return next.isGlued && next.isAmong(U")") && !isInBrackets(tokens, at) &&
           isInSequence(Place::BeforeBracket).value_or(false);
  }
  // "1.4 The tenant pays." needs no neighbours to show what it is, unlike "4.50 Tea".
  const size_t word = at + (next.isGlued && next.isAmong(U".") ? 2 : 1);
  const bool leadsSentence = contains(digits, '.') && !contains(digits, ".0") && !digits.starts_with('0') &&
                             digits.size() - digits.rfind('.') <= 3 && tokens[word].kind == Kind::Word;
  if (leadsSentence && tokens[word].meaning.role == Role::Filler && at <= 2) return true;
  if (leadsSentence && tokens[word].isCapitalised && tokens[word].meaning.role <= Role::Qualifier &&
      (tokens.size() >= word + 4 || tokens[tokens.size() - 1].isAmong(U".") || !digits.ends_with('0')) && at <= 2 &&
      (tokens.size() > word + 1 || digits.size() - digits.rfind('.') == 2))
    return true;
  if (!before.isAmong(U"#") && !isInSequence(Place::Start).value_or(true)) return false;
  if (next.isGlued && next.isAmong(U".)、．）")) return true;
  // A PDF may have the label on a line of its own.
  if (tokens.size() == 1 && contains(digits, '.') && !contains(digits, ".0"))
    return isInSequence(Place::Start).value_or(false);
  const bool startsTitle = next.isCapitalised || (!next.isGlued && next.kind == Kind::Unspaced) ||
                           (!next.isGlued && next.isAmong(U"\"“*[")) ||
                           (next.isAmong(U"*") && tokens[at + 3].isCapitalised);
  if (!startsTitle || next.meaning.isUnit() || next.meaning.role == Role::Scale) return false;
  const auto points = std::ranges::count(digits, '.');
  // 1.2.0 is a version.
  if (points > 1 && (digits.starts_with('0') || contains(digits, ".0"))) return false;
  return points > 0 ? digits.size() - digits.rfind('.') <= 3 : before.isAmong(U"#");
}

}  // namespace thoughtgraph::prose
