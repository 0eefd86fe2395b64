#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "../../text/terms.h"

namespace thoughtgraph {

/// What a text still holds once the terms that are known have been taken out: where an overlooked term could be.
///
/// Any word could be one, unless the known terms show that the subject's terms are names. Then only a word with a
/// capital can, and at the start of a sentence only if the text never has it in lower case.
class Unexplained {
 public:
  /// It holds a view of the text.
  Unexplained(std::string_view text, const std::vector<std::string>& known);

  /// A few words around the first place of each such word in these sentences. They stop short of known terms, since a
  /// small model names the first few terms that it meets and no more, and fills a blank with a guess. A known term
  /// stays only where it may be part of a longer name.
  std::vector<Span> excerptsOf(const std::vector<Span>& sentences) const;

  bool areNames() const { return areNames_; }

 private:
  enum class Kind : uint8_t { Plain, Suspect, Known };

  struct Word {
    Span span;
    Kind kind;
  };

  std::vector<Word> wordsOf(Span sentence) const;
  /// The range of words to show with a suspect one.
  Span contextOf(const std::vector<Word>& words, size_t suspect) const;

  std::string_view text_;
  std::vector<Span> mentions_;  ///< in order
  bool areNames_ = false;
  std::unordered_set<std::string> commonWords_;
};

}  // namespace thoughtgraph
