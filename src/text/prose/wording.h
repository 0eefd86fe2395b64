#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cues.h"
#include "figures.h"

/// A sentence word by word, less what never changes its meaning: articles, punctuation, numbering and inflection.
namespace thoughtgraph::prose {

/// A word, a set phrase, a figure or an address.
struct Term {
  /// The same for terms that say the same: "shall" and "must", "two years" and "24 months".
  uint32_t code = 0;
  /// The same for words of one family. For a figure, which one it is.
  uint32_t stem = 0;
  uint32_t start = 0;
  uint16_t size = 0;
  Sense sense = Sense::Plain;
  uint8_t side = 0;
  bool isCapitalised : 1 = false;
  /// Its capital is not owed to its place or to a heading; or it is an address.
  bool isName : 1 = false;
  bool isAddress : 1 = false;
  bool startsSentence : 1 = false;
  bool followsPause : 1 = false;  ///< a comma, a bracket or the like
  /// Set only during a comparison: another source explains this term.
  bool isAccounted = false;

  Span span() const { return {start, size_t{start} + size}; }
  /// Whether it says what the sentence is about.
  bool isContent() const { return sense <= Sense::Party || sense == Sense::Opposite; }
  bool isParty() const { return isName || sense == Sense::Party; }
  bool qualifies() const { return sense >= Sense::Condition && sense <= Sense::Without; }
  bool negates() const {
    return sense == Sense::Negation || sense == Sense::Denial || (sense == Sense::Duty && side == kExempt);
  }
  /// The same for a word and its relatives, and for equal figures.
  uint32_t family() const { return sense == Sense::Figure ? code : stem; }
};

using Terms = std::span<const Term>;

/// From the first of the terms to the last.
inline Span extentOf(Terms terms) {
  return terms.empty() ? Span() : Span{terms.front().start, terms.back().span().end};
}

size_t countContent(Terms terms);
bool negates(Terms terms);
bool hasSense(Terms terms, Sense sense);

/// Whether one word is the other with a negating prefix: "lawful" and "unlawful", in either order.
bool differByNegatingPrefix(std::string_view a, std::string_view b);

/// Adds the terms that start at a token which is no figure, and returns the token after them.
size_t addTerms(std::vector<Term>& terms, const Tokens& tokens, size_t at, bool isInitial);

/// Adds a figure that was read from a range of tokens, and what the range says besides: "3 business days".
void addFigureTerms(std::vector<Term>& terms, const Tokens& tokens, Span range, const Figure& figure, size_t index);

}  // namespace thoughtgraph::prose
