#include "clauses.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../sentences.h"
#include "likeness.h"
#include "number_format.h"
#include "paragraphs.h"

namespace thoughtgraph::prose {
namespace {

using Kind = Token::Kind;

constexpr size_t kMostWords = 64;
constexpr size_t kMostFigures = 16;
constexpr size_t kMostTerms = 160;
constexpr size_t kMostPieces = 3;

/// "2 Scope", unlike "2 Eier", has the next number among the headings, and running text or "2.1" after it.
bool isHeading(size_t number, std::string_view before, std::string_view line, std::string_view after) {
  const std::string digits = std::to_string(number);
  if (!line.starts_with(digits + " ") || line.ends_with('.') || isLower(line[digits.size() + 1]) || after.empty())
    return false;
  if (!before.empty() && isDigit(before.front()) && !before.ends_with('.')) return false;
  return isDigit(after.front()) ? after.starts_with(digits + ".1") : after.ends_with('.') || after.size() > 60;
}

bool isHiragana(uint32_t code) { return code >= 0x3040 && code < 0x30A0; }

/// Whether the token is the point of "Sen. Ray", "Jan. 5" or "Hope, Ark. 71801".
bool endsAbbreviation(const Tokens& tokens, size_t at) {
  const Token& word = tokens[at - 1];
  if (!tokens[at].isAmong(U".") || !word.isCapitalised || word.length > 5) return false;
  const Token& next = tokens[at + 1];
  const bool isState = tokens[at - 2].isAmong(U",") && tokens[at - 3].isCapitalised;
  if ((isState || word.meaning.role == Role::Month) && !next.isCapitalised && !tokens[at + 2].isAmong(U".)"))
    return true;
  return contains(" sen rep gov gen lt col sgt capt rev ", " " + tokens.spelling(at - 1) + " ");
}

}  // namespace

Clauses::Clauses(std::vector<std::string_view> all, const Clauses* sources, std::span<const Span> asides)
    : texts(std::move(all)),
      numberFormat_(sources != nullptr ? NumberFormat(texts, sources->numberFormat_) : NumberFormat(texts)) {
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::vector<Span> paragraphs = paragraphsOf(texts[i]);
    const auto textAt = [&](size_t k) { return k < paragraphs.size() ? paragraphs[k].of(texts[i]) : ""; };
    for (size_t k = 0, headings = 0; k < paragraphs.size(); ++k) {
      const bool isNumbered = isHeading(headings + 1, textAt(k - 1), textAt(k), textAt(k + 1));
      if (isNumbered) ++headings;
      readParagraph(i, paragraphs[k], isNumbered, asides);
    }
  }
}

void Clauses::readParagraph(size_t text, Span paragraph, bool isNumbered, std::span<const Span>& asides) {
  const Tokens tokens(texts[text], paragraph, numberFormat_);
  std::string unwrapped(paragraph.of(texts[text]));
  std::ranges::replace(unwrapped, '\n', ' ');
  const std::vector<Span> stops = sentencesOf(unwrapped);

  Clause clause{paragraph, text};
  clause.startsParagraph = true;
  bool startsClause = true;
  bool isInitial = true;
  bool startedClause = false;
  size_t firstTerm = terms.size();
  for (size_t at = 0, sentence = 0, nextTerm = 0; at < tokens.size();) {
    const Token& token = tokens[at];
    while (!asides.empty() && asides.front().end <= token.span.start) asides = asides.subspan(1);
    const bool isAside = !asides.empty() && asides.front().start <= token.span.start;
    auto reading = isAside ? FigureReading{at + 1, std::nullopt} : readFigure(tokens, at, startsClause);
    if (isAside) {
      // Each version of a conflict starts as the first did.
      if (token.isAmong(U"[")) startedClause = startsClause;
      startsClause = isInitial = startedClause;
    } else if (at >= nextTerm && !reading) {
      nextTerm = addTerms(terms, tokens, at, isInitial);
    }
    if (at == 0 && isNumbered && reading && reading->end == 1) reading->figure.reset();
    if (reading && reading->figure) {
      if (at >= nextTerm) addFigureTerms(terms, tokens, {at, reading->end}, *reading->figure, figures.size());
      figures.push_back(*reading->figure);
      figures.back().clause = clauses_.size();
      startsClause = isInitial = false;
    } else if (!reading && token.kind != Kind::Mark) {
      const bool isListLetter =
          startsClause && token.length <= (token.isCapitalised ? 1 : 3) && tokens[at + 1].isAmong(U".)");
      const bool isTick = at < nextTerm && !terms.empty() && terms.back().sense == Sense::Tick &&
                          token.span.start < terms.back().span().end;
      if (!isListLetter && !isTick) {
        addWord(tokens, at, isInitial);
        startsClause = isInitial = false;
      }
    } else if (token.isAmong(U":|")) {
      isInitial = true;
      startsClause = false;
    }
    at = reading ? reading->end : at + 1;

    // A sentence does not end inside a figure, as at the point of "15. August".
    const size_t end = tokens[at - 1].span.end;
    while (sentence + 1 < stops.size() && paragraph.start + stops[sentence].end < end) ++sentence;
    const size_t words = sequences_.size() - (clauses_.empty() ? 0 : clauses_.back().sequence.end);
    const size_t numbers = figures.size() - (clauses_.empty() ? 0 : clauses_.back().figures.end);
    const bool ends = at == tokens.size() || (paragraph.start + stops[sentence].end == end && !startsClause &&
                                              !endsAbbreviation(tokens, at - 1));
    if (ends || words >= kMostWords || numbers >= kMostFigures || terms.size() - firstTerm >= kMostTerms) {
      const size_t last = at - (tokens[at - 1].isAmong(U"])") ? 2 : 1);
      clause.endsSentence = !ends || tokens[last].isAmong(U".!?。！？।؟\"”;");
      close(clause, end);
      if (ends || size() - (sentences.empty() ? 0 : sentences.back().clauses.end) == kMostPieces) closeSentence();
      firstTerm = terms.size();
      clause = {tokens[at].span, text};
      startsClause = isInitial = ends;
    }
  }
}

void Clauses::addWord(const Tokens& tokens, size_t at, bool isInitial) {
  const Token& token = tokens[at];
  if (token.kind == Kind::Unspaced) {
    // Without spaces, pairs of characters stand in for words.
    const Token& next = tokens[at + 1];
    const bool hasPair = next.kind == Kind::Unspaced && next.isGlued;
    if (hasPair ? isHiragana(token.code) : token.isGlued && tokens[at - 1].kind == Kind::Unspaced) return;
    sequences_.push_back(static_cast<uint32_t>(mixed(token.code, hasPair ? next.code : 0)));
    return;
  }
  if (!token.isCapitalised && !token.isCoined) commonWords.try_emplace(token.code, 0);
  const Role role = token.meaning.role;
  if (role == Role::Filler || (token.meaning.isUnit() && token.length > 1)) return;
  const bool isLabel = token.isCapitalised && !isInitial;  // "supplier B"
  if (token.length <= 2 && !isLabel && !token.isCoined) return;
  sequences_.push_back(token.code);
  if (role == Role::None && (token.isCoined || isLabel || (token.isCapitalised && tokens[at + 1].isCapitalised))) {
    names.push_back({token.span, token.code});
  }
}

void Clauses::close(Clause& clause, size_t end) {
  const Clause last = clauses_.empty() ? Clause() : clauses_.back();
  clause.span.end = end;
  clause.sentence = sentences.size();
  clause.sequence = {last.sequence.end, sequences_.size()};
  clause.figures = {last.figures.end, figures.size()};

  std::vector<uint32_t> words(sequences_.begin() + static_cast<ptrdiff_t>(clause.sequence.start), sequences_.end());
  for (const uint32_t word : words) clause.skeleton = mixed(clause.skeleton, word);
  // A heading may capitalise every word.
  if (!clause.endsSentence && names.size() - last.names.end + 1 >= words.size()) names.resize(last.names.end);
  clause.names = {last.names.end, names.size()};
  makeSet(words);
  vocabularies_.insert(vocabularies_.end(), words.begin(), words.end());
  clause.vocabulary = {last.vocabulary.end, vocabularies_.size()};

  clause.signature = clause.skeleton;
  for (size_t i = clause.figures.start; i < clause.figures.end; ++i) {
    Figure& figure = figures[i];
    clause.signature = mixed(clause.signature, figure.value + figure.unit);
    // "10 to 20 days", "$10-20", "3 March to 5 April 2024".
    constexpr size_t kLongestLink = 6;
    for (const size_t other : {i - 1, i + 1}) {
      if (other < clause.figures.start || other >= clause.figures.end || figures[other].unit == 0) continue;
      const size_t gap = figures[std::max(i, other)].span.start - figures[std::min(i, other)].span.end;
      // "[Conflict: a.pdf: 30 | b.pdf: 60] days"
      const std::string_view link = texts[clause.text].substr(figures[std::min(i, other)].span.end, gap);
      const bool areVersions = (link.starts_with(" |") || link.starts_with(" \\|")) && link.ends_with(": ");
      if (figures[other].isDate == figure.isDate && (figure.isDate || gap <= kLongestLink || areVersions))
        figure.impliedUnit = figures[other].unit;
    }
  }
  clauses_.push_back(clause);
}

void Clauses::closeSentence() {
  const Sentence last = sentences.empty() ? Sentence() : sentences.back();
  Sentence sentence{{last.clauses.end, size()}, {last.terms.end, terms.size()}, clauses_.back().text};
  const std::span<Term> own = std::span(terms).subspan(sentence.terms.start);
  size_t capitalised = 0;
  size_t words = 0;
  bool states = false;
  for (const Term& term : own) {
    sentence.wording = mixed(sentence.wording, term.code);
    states |= term.sense == Sense::Duty || term.sense == Sense::Negation;
    if (term.sense == Sense::Figure || term.sense == Sense::Small || term.sense == Sense::Conjunction) continue;
    ++words;
    capitalised += term.isCapitalised ? 1 : 0;
  }
  const std::string_view text = textOf(sentence.clauses.start);
  const bool endsSentence = clauses_.back().endsSentence;
  const bool isAllCapitals = capitalised == words && words > 0;
  const bool isBold = text.starts_with("**") && text.ends_with("**") && !endsSentence;
  constexpr size_t kLongestTitle = 8;
  const bool hasVerb = endsSentence && hasSense(own, Sense::Small) && own.size() > 2 &&
                       (contains(text, " is ") || contains(text, " are ") || contains(text, " ist "));
  sentence.isTitle = text.starts_with('#') || isBold || (text.ends_with(':') && words <= 4 && !states) ||
                     (isAllCapitals && !states && !hasVerb && !text.starts_with('|') &&
                      (words <= kLongestTitle || !endsSentence) && !(endsSentence && hasSense(own, Sense::Figure)));
  // Where every word has a capital, none shows a name.
  if (isAllCapitals && (sentence.isTitle || std::ranges::none_of(text, isLower))) {
    for (Term& term : own) term.isName = term.isAddress;
  }
  if (!own.empty()) own.front().startsSentence = true;
  sentences.push_back(sentence);
}

Span Clauses::spanOf(size_t sentence) const {
  const Span range = sentences[sentence].clauses;
  return {clauses_[range.start].span.start, clauses_[range.end - 1].span.end};
}

size_t Clauses::sentenceAt(size_t byte) const {
  return std::ranges::partition_point(clauses_.begin(), clauses_.end() - 1,
                                      [&](const Clause& clause) { return clause.span.end <= byte; })
      ->sentence;
}

size_t Clauses::clauseAt(size_t sentence, size_t byte) const {
  size_t clause = sentences[sentence].clauses.start;
  while (clause + 1 < sentences[sentence].clauses.end && clauses_[clause].span.end <= byte) ++clause;
  return clause;
}

Words Clauses::sequenceOf(size_t clause) const {
  return Words(sequences_).subspan(clauses_[clause].sequence.start, clauses_[clause].sequence.size());
}

Words Clauses::wordsOf(size_t clause) const {
  return Words(vocabularies_).subspan(clauses_[clause].vocabulary.start, clauses_[clause].vocabulary.size());
}

std::vector<Words> Clauses::allWords() const {
  std::vector<Words> all(size());
  for (size_t i = 0; i < size(); ++i) all[i] = wordsOf(i);
  return all;
}

}  // namespace thoughtgraph::prose
