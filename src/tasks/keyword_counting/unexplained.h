#pragma once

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

  /// Enough of these sentences to show each such word once.
  std::vector<Span> sentencesToRead(const std::vector<Span>& sentences) const;

  /// The sentence with a blank for each known term, since a small model stops after the first few that it meets. A term
  /// that may be only part of a longer name stays.
  std::string blanked(Span sentence) const;

 private:
  /// The words of a sentence that could belong to an overlooked term.
  std::vector<Span> suspectsIn(Span sentence) const;
  std::vector<Span>::const_iterator firstMentionAfter(size_t at) const;

  std::string_view text_;
  std::vector<Span> mentions_;  ///< in order
  bool areNames_ = false;
  std::unordered_set<std::string> commonWords_;
};

}  // namespace thoughtgraph
