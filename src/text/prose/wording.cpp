#include "wording.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"

namespace thoughtgraph::prose {
namespace {

using Kind = Token::Kind;

Term& add(std::vector<Term>& terms, const Tokens& tokens, size_t at, Cue cue) {
  const Token& token = tokens[at];
  Term term{token.form, token.code, static_cast<uint32_t>(token.span.start)};
  term.size = static_cast<uint16_t>(std::min<size_t>(tokens[at + cue.tokens - 1].span.end - term.start, UINT16_MAX));
  term.sense = cue.sense;
  term.side = cue.side;
  const bool hasOwnCode = term.isContent() || cue.sense == Sense::Small || cue.sense == Sense::Denial;
  if (!hasOwnCode) term.code = term.stem = static_cast<uint32_t>(mixed(static_cast<Hash>(cue.sense), cue.side));
  // An article may stand between.
  const bool skipsWord =
      tokens[at - 1].kind == Kind::Word && (terms.empty() || terms.back().span().end <= tokens[at - 1].span.start);
  const size_t before = at - (skipsWord ? 2 : 1);
  term.followsPause = tokens[before].isAmong(U",;:()|—，、；：");
  return terms.emplace_back(term);
}

/// The token after an e-mail or web address that starts here, or `at`.
size_t endOfAddress(const Tokens& tokens, size_t at) {
  constexpr size_t kLongest = 40;
  if (!tokens[at + 1].isGlued || !tokens[at + 1].isAmong(U"@.:-_+")) return at;
  bool isAddress =
      tokens[at].spelling == hashOf("www") || (tokens[at + 2].isAmong(U"/") && tokens[at + 3].isAmong(U"/"));
  size_t end = at + 1;
  for (size_t next = end; next < at + kLongest && tokens[next].isGlued; ++next) {
    if (tokens[next].kind == Kind::Word || tokens[next].kind == Kind::Digits) {
      end = next + 1;
    } else if (!tokens[next].isAmong(U"@.:-_+/")) {
      break;
    }
    isAddress |= tokens[next].isAmong(U"@");
  }
  return isAddress ? end : at;
}

/// "(a)", "(iv)", and at the start of a line "b." or "IV.".
bool isLetterLabel(const Tokens& tokens, size_t at, bool isInitial) {
  const Token& next = tokens[at + 1];
  if (!next.isGlued || !(next.isAmong(U")") || (isInitial && next.isAmong(U".")))) return false;
  if (!isInitial && !tokens[at - 1].isAmong(U"(")) return false;
  const std::string word = tokens.spelling(at);
  return word.find_first_not_of(word.front()) == std::string::npos ||
         word.find_first_not_of("ivx") == std::string::npos;
}

/// The sense of a word that has another one here.
Cue inContext(const Tokens& tokens, size_t at, Cue cue, bool isInitial) {
  const Token& token = tokens[at];
  const Token& next = tokens[at + 1];
  const bool isLabel = token.isCapitalised && !isInitial;
  if (isLabel && token.length == 1 && token.spelling != hashOf("i") && !next.isCapitalised) return {};  // "supplier B"
  const bool standsOut =
      isLabel && !next.isCapitalised && !tokens[at - 1].isCapitalised && tokens[at - 1].kind != Kind::Mark;
  if (standsOut && cue.sense == Sense::Small && token.length > 1) return {};  // "3 pm EST"
  if (isLabel && token.meaning.role == Role::Month && !next.isCapitalised) return {};
  if (token.spelling == hashOf("no") && next.isAmong(U".") && (isLabel || tokens[at + 2].kind == Kind::Digits))
    return {Sense::Unsaid};
  if (token.spelling == hashOf("won") && next.isAmong(U"'")) return {Sense::Duty, kObliged};
  // "list[x]" and a link are no boxes.
  if (cue.sense == Sense::Tick && ((token.isGlued && tokens[at - 1].kind == Kind::Word) ||
                                   (tokens[at + cue.tokens].isGlued && tokens[at + cue.tokens].isAmong(U"("))))
    return {};
  // "Under this agreement", "as defined below", and the mark of a quotation.
  if (cue.sense == Sense::Bound && cue.tokens == 1 && cue.side >= 2 && next.kind != Kind::Digits &&
      next.meaning.role != Role::Currency && next.meaning.role != Role::Numeral && next.meaning.role != Role::Vague &&
      token.length <= 5)
    return {token.kind == Kind::Mark ? Sense::Unsaid : Sense::Small};
  if (token.isAmong(U">") && isInitial && !next.isGlued && at == 0) return {Sense::Unsaid};
  if (cue.sense != Sense::Plain || cue.tokens > 1) return cue;
  if (token.kind == Kind::Unspaced && token.code >= 0x3040 && token.code < 0x30A0) return {Sense::Small};  // hiragana
  if (token.kind == Kind::Word && token.length == 1) return {Sense::Small};
  if (token.kind == Kind::Word && token.meaning.role == Role::Reference) return {Sense::Small};
  if (next.kind == Kind::Digits && contains(" documents docs ", " " + tokens.spelling(at) + " ")) return {Sense::Small};
  if (const auto interval = intervalOf(token.meaning); interval && token.length > 2)
    return {Sense::Interval, *interval};
  return cue;
}

}  // namespace

size_t countContent(Terms terms) { return static_cast<size_t>(std::ranges::count_if(terms, &Term::isContent)); }

bool negates(Terms terms) { return std::ranges::any_of(terms, &Term::negates); }

bool hasSense(Terms terms, Sense sense) { return std::ranges::find(terms, sense, &Term::sense) != terms.end(); }

bool differByNegatingPrefix(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  return b.size() >= (a.starts_with("un") ? 3U : 4U) && a.ends_with(b) &&
         contains(" un non in im ir il dis ", " " + std::string(a.substr(0, a.size() - b.size())) + " ");
}

size_t addTerms(std::vector<Term>& terms, const Tokens& tokens, size_t at, bool isInitial) {
  const Token& token = tokens[at];
  if (token.kind == Kind::Mark && !token.isAmong(U"'<>≤≥&[☐☑☒")) return at + 1;
  if (token.kind == Kind::Word) {
    if (token.length <= 5 && isLetterLabel(tokens, at, isInitial)) return at + 1;
    if (const size_t end = endOfAddress(tokens, at); end > at) {
      Term& address = add(terms, tokens, at, {Sense::Plain, 0, end - at});
      for (size_t i = at; i < end; ++i) address.code = static_cast<uint32_t>(mixed(address.code, tokens[i].spelling));
      address.stem = address.code;
      address.isName = address.isAddress = true;
      return end;
    }
    if (token.spelling == hashOf("cannot")) {
      add(terms, tokens, at, {Sense::Duty, kAllowed});
      add(terms, tokens, at, {Sense::Negation});
      return at + 1;
    }
  }
  const Cue cue = inContext(tokens, at, cueAt(tokens, at), isInitial);
  if (cue.sense == Sense::Unsaid || (cue.sense == Sense::Plain && token.kind == Kind::Mark)) return at + cue.tokens;
  Term& term = add(terms, tokens, at, cue);
  term.isCapitalised = token.isCapitalised;
  term.isName = cue.sense <= Sense::Party && (token.isCoined || (token.isCapitalised && !isInitial));
  return at + cue.tokens;
}

void addFigureTerms(std::vector<Term>& terms, const Tokens& tokens, Span range, const Figure& figure, size_t index) {
  // The "a" of "a month" is an article.
  if (figure.isLoose && figure.unit != 0) return;
  Term& term = add(terms, tokens, range.start, {Sense::Figure, 0, range.size()});
  term.code =
      static_cast<uint32_t>(figure.other != 0 && !figure.isDate ? figure.other : mixed(figure.value, figure.unit));
  term.stem = static_cast<uint32_t>(index);
  for (size_t at = range.start + 1; at + 1 < range.end; ++at) {
    if (const Cue cue = cueAt(tokens, at); cue.sense == Sense::Days) add(terms, tokens, at, cue);
  }
}

}  // namespace thoughtgraph::prose
