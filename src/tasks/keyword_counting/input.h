#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../../text/terms.h"
#include "../shared/problem.h"

namespace thoughtgraph {

/// The input of a counting problem, and what code can say about it without a model.
struct CountingInput {
  explicit CountingInput(const Field& input);

  /// The mentions in the whole text of the caller's keywords, or else of these terms.
  std::vector<Mentions> find(const std::vector<std::string>& terms) const;

  /// The counts of what was found, with its places as evidence, and notes on mentions that were left out for their
  /// case and on keywords that have none.
  Conclusion conclude(const std::vector<Mentions>& found) const { return conclude(found, found); }
  /// The same, where `rows` has the mentions of `found` under fewer terms.
  Conclusion conclude(const std::vector<Mentions>& found, const std::vector<Mentions>& rows) const;

  /// Fails a list of which the text has not one term: it is about some other text.
  Verdict isGrounded(const std::vector<std::string>& terms) const;

  Value text;
  std::string subject;
  bool hasSubject;
  bool group;
  MatchCase matchCase = MatchCase::Usual;
  std::optional<TermFinder> keywords;
};

/// An object of each term that was found, and how often.
Value countsOf(const std::vector<Mentions>& found);

/// A note on the terms that the model named and the text lacks, if there are any.
Notes notesOnAbsent(const std::vector<Mentions>& found);

/// The strings of an array.
std::vector<std::string> termsIn(const Value& list);

}  // namespace thoughtgraph
