#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "figures.h"
#include "number_format.h"
#include "wording.h"

/// Takes prose apart into clauses, with their words, names and figures, so that texts can be compared by what they say.
namespace thoughtgraph::prose {

/// Hashes of the stems of words that carry meaning.
using Words = std::span<const uint32_t>;

/// A sentence, a heading or a list item; or a piece of a very long one, so that work on a clause is bounded.
struct Clause {
  Span span;
  size_t text = 0;  ///< which of the texts
  /// Ranges of the vectors in Clauses.
  Span sequence, vocabulary, figures, names;
  size_t sentence = 0;
  /// The same for clauses that differ only in numbering, punctuation, small words and the spelling of figures. "Not"
  /// may be such a word: only a sentence's `wording` shows that it is a copy.
  Hash signature = 0;
  /// The signature without the figures.
  Hash skeleton = 0;
  bool startsParagraph = false;
  bool endsSentence = false;
};

/// A clause, with the next few if they are pieces of one sentence.
struct Sentence {
  Span clauses, terms;
  size_t text = 0;
  /// The same for sentences with the same terms.
  Hash wording = 0;
  /// It only names a subject, as a heading does.
  bool isTitle = false;
};

/// A capitalised word that does not owe its capital to its place.
struct NameWord {
  Span span;
  uint32_t stem;
};

/// Some texts, taken apart. The clauses cover everything in them but white space.
class Clauses {
 public:
  /// Pass `sources` if the text is a merge of them. What stands in `asides`, which ascend, is not read.
  explicit Clauses(std::vector<std::string_view> all, const Clauses* sources = nullptr,
                   std::span<const Span> asides = {});

  size_t size() const { return clauses_.size(); }
  const Clause& operator[](size_t index) const { return clauses_[index]; }
  std::string_view textOf(size_t clause) const { return clauses_[clause].span.of(texts[clauses_[clause].text]); }
  /// In the order written.
  Words sequenceOf(size_t clause) const;
  /// Ascending, each once.
  Words wordsOf(size_t clause) const;
  std::vector<Words> allWords() const;
  Terms termsOf(size_t sentence) const {
    return Terms(terms).subspan(sentences[sentence].terms.start, sentences[sentence].terms.size());
  }
  Span spanOf(size_t sentence) const;
  /// Of one text, the sentence in which a byte stands.
  size_t sentenceAt(size_t byte) const;
  /// The clause of the sentence in which a byte stands.
  size_t clauseAt(size_t sentence, size_t byte) const;

  std::vector<std::string_view> texts;
  std::vector<Figure> figures;
  std::vector<NameWord> names;
  std::vector<Sentence> sentences;
  std::vector<Term> terms;
  /// The stems that occur without a capital.
  Table commonWords;

 private:
  void readParagraph(size_t text, Span paragraph, bool isNumbered, std::span<const Span>& asides);
  void addWord(const Tokens& tokens, size_t at, bool isInitial);
  void close(Clause& clause, size_t end);
  void closeSentence();

  NumberFormat numberFormat_;
  std::vector<Clause> clauses_;
  std::vector<uint32_t> sequences_;
  std::vector<uint32_t> vocabularies_;
};

}  // namespace thoughtgraph::prose
