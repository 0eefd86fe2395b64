#include "clauses.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../letters.h"
#include "../sentences.h"
#include "likeness.h"
#include "number_format.h"

namespace thoughtgraph::prose {
namespace {

using Kind = Token::Kind;

constexpr size_t kMostWords = 64;
constexpr size_t kMostFigures = 16;

/// Whether `next` goes on with a sentence that was wrapped at the end of `line`.
bool isWrapped(std::string_view line, std::string_view next) {
  constexpr size_t kShortestWrappedLine = 40;
  if (line.size() < kShortestWrappedLine || next.empty()) return false;
  if (!isAlphanumeric(line.back()) && line.back() != ',') return false;
  const std::string_view word = next.substr(0, next.find(' '));
  if (word.size() <= 4 && (word.ends_with('.') || word.ends_with(')'))) return false;
  if (isLower(next.front())) return true;
  const Role last = meaningOf(foldedText(line.substr(line.rfind(' ') + 1))).role;
  if (isDigit(next.front())) return line.back() == ',' || last == Role::Month || last == Role::Reference;
  return isDigit(line.back()) && meaningOf(foldedText(word)).role == Role::Month;
}

/// "2 Scope", unlike "2 Eier", has the next number among the headings, and running text or "2.1" after it.
bool isHeading(size_t number, std::string_view before, std::string_view line, std::string_view after) {
  const std::string digits = std::to_string(number);
  if (!line.starts_with(digits + " ") || line.ends_with('.') || isLower(line[digits.size() + 1]) || after.empty())
    return false;
  if (!before.empty() && isDigit(before.front()) && !before.ends_with('.')) return false;
  return isDigit(after.front()) ? after.starts_with(digits + ".1") : after.ends_with('.') || after.size() > 60;
}

bool isHiragana(uint32_t code) { return code >= 0x3040 && code < 0x30A0; }

}  // namespace

Clauses::Clauses(std::vector<std::string_view> all, const Clauses* sources)
    : texts(std::move(all)),
      numberFormat_(sources != nullptr ? NumberFormat(texts, sources->numberFormat_) : NumberFormat(texts)) {
  for (size_t i = 0; i < texts.size(); ++i) {
    std::vector<Span> paragraphs;
    std::string_view previous;
    for (const std::string_view whole : split(texts[i], '\n')) {
      const std::string_view line = trim(whole);
      if (isWrapped(previous, line)) {
        paragraphs.back().end = spanOf(line, texts[i]).end;
      } else if (!line.empty()) {
        paragraphs.push_back(spanOf(line, texts[i]));
      }
      previous = line;
    }
    const auto textAt = [&](size_t k) { return k < paragraphs.size() ? paragraphs[k].of(texts[i]) : ""; };
    for (size_t k = 0, headings = 0; k < paragraphs.size(); ++k) {
      const bool isNumbered = isHeading(headings + 1, textAt(k - 1), textAt(k), textAt(k + 1));
      if (isNumbered) ++headings;
      readParagraph(i, paragraphs[k], isNumbered);
    }
  }
}

void Clauses::readParagraph(size_t text, Span paragraph, bool isNumbered) {
  const Tokens tokens(texts[text], paragraph, numberFormat_);
  std::string unwrapped(paragraph.of(texts[text]));
  std::ranges::replace(unwrapped, '\n', ' ');
  const std::vector<Span> sentences = sentencesOf(unwrapped);

  Clause clause{paragraph, text};
  clause.startsParagraph = true;
  bool startsClause = true;
  bool isInitial = true;
  for (size_t at = 0, sentence = 0; at < tokens.size();) {
    const Token& token = tokens[at];
    auto reading = readFigure(tokens, at, startsClause);
    if (at == 0 && isNumbered && reading && reading->end == 1) reading->figure.reset();
    if (reading && reading->figure) {
      figures.push_back(*reading->figure);
      figures.back().clause = clauses_.size();
      startsClause = isInitial = false;
    } else if (!reading && token.kind != Kind::Mark) {
      const bool isListLetter =
          startsClause && token.length <= 3 && !token.isCapitalised && tokens[at + 1].isAmong(U".)");
      if (!isListLetter) {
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
    while (sentence + 1 < sentences.size() && paragraph.start + sentences[sentence].end < end) ++sentence;
    const size_t words = sequences_.size() - (clauses_.empty() ? 0 : clauses_.back().sequence.end);
    const size_t numbers = figures.size() - (clauses_.empty() ? 0 : clauses_.back().figures.end);
    const bool ends = at == tokens.size() || (paragraph.start + sentences[sentence].end == end && !startsClause);
    if (ends || words >= kMostWords || numbers >= kMostFigures) {
      clause.endsSentence = !ends || tokens[at - 1].isAmong(U".!?。！？।؟\"”;");
      close(clause, end);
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
  if (!token.isCapitalised && !token.isCoined) commonWords.emplace(token.code, 0);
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
      if (figures[other].isDate == figure.isDate && (figure.isDate || gap <= kLongestLink))
        figure.impliedUnit = figures[other].unit;
    }
  }
  clauses_.push_back(clause);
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
