#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/note.h"
#include "hash.h"
#include "lexicon.h"
#include "number_format.h"

namespace thoughtgraph::prose {

struct Token {
  enum class Kind : uint8_t {
    End,
    Word,
    Digits,    ///< with the separators among them: "1,200.50", "2024-03-05"
    Unspaced,  ///< one character of a script without spaces
    Mark,
  };

  Span span;
  /// For a word, a hash of its stem; for a single character, its folded code, or a hash if it has marks.
  uint32_t code = 0;
  /// The same, but only without its inflection: "employer" is not "employee".
  uint32_t form = 0;
  /// A hash of all of it, folded.
  Hash spelling = 0;
  /// About its size in bytes, but the same for composed and decomposed accents, and without soft hyphens.
  uint32_t length = 0;
  Meaning meaning;
  Kind kind = Kind::End;
  bool isGlued = false;  ///< to the token before it
  bool isCapitalised = false;
  bool isCoined = false;  ///< "PineTree", "Q3": a name wherever it stands

  bool isAmong(std::u32string_view characters) const {
    return kind >= Kind::Unspaced && characters.find(code) != std::u32string_view::npos;
  }
};

/// The tokens of a stretch of text. Reading past either end gives a token of kind End.
class Tokens {
 public:
  Tokens(std::string_view text, Span stretch, const NumberFormat& numberFormat);

  const NumberFormat& numberFormat() const { return *numberFormat_; }
  size_t size() const { return tokens_.size(); }
  const Token& operator[](size_t index) const { return index < tokens_.size() ? tokens_[index] : end_; }
  /// Folded, and with the digits of any script as ASCII.
  std::string spelling(size_t index) const;

 private:
  std::string_view text_;
  const NumberFormat* numberFormat_;
  std::vector<Token> tokens_;
  Token end_;
};

}  // namespace thoughtgraph::prose
