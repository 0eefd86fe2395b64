#pragma once

#include <optional>
#include <string>

#include "differences.h"

namespace thoughtgraph::prose {

/// The rules behind `differencesIn`. Each knows one kind of edit, and the first that knows an edit decides.
class EditReader {
 public:
  using Verdict = std::optional<Difference>;

  explicit EditReader(const Revision& revision)
      : revision_(revision), before_(revision.before), after_(revision.after) {}

  Verdict read(const Edit& edit) const;

 private:
  static bool isSmall(const Edit& edit);
  /// Whether only spacing or hyphens changed: "non-disclosure" and "nondisclosure".
  bool isRespaced(const Edit& edit) const;
  /// How many words of content differ in the rest of the sentence.
  size_t churnBeside(const Edit& edit) const;
  /// The more else has changed, the likelier it is that something makes up for this edit.
  Certainty certaintyAt(const Edit& edit) const;
  /// Whether another change may cancel this one: "not less" may be "more", and "not without" may be "only with".
  bool mayCancel(const Edit& edit, bool isNegation) const;
  /// Whether phrases changed places, and may have taken their figures along.
  bool wordsMoved() const;
  Verdict opposites(const Edit& edit) const;
  Verdict figures(const Edit& edit) const;
  /// A word that limits a figure or an act came or went alone: "at least", "business", "only", "may".
  Verdict limit(const Edit& edit) const;

  // In party_edits.cpp.
  /// Whether "by" came or went, as it does between the active and the passive.
  bool voiceChanged() const;
  bool capitalisesNouns() const;
  /// The first name or party among the terms that the other side of the edit lacks. "Either party" is one.
  static const Term* partyIn(const Passage& passage, Terms terms, Terms others);
  /// Two words that took each other's places.
  Verdict swap(const Edit& edit) const;
  Verdict parties(const Edit& edit) const;
  /// A party joined another, or left it: "the buyer and the seller shall".
  Verdict company(const Edit& edit) const;
  /// "Shall pay the buyer" became "shall be paid by the buyer", and nobody changed places.
  Verdict voice(const Edit& edit) const;

  // In list_edits.cpp.
  /// Names that are joined by "and" or "or" changed places among themselves.
  bool isReordered(const Edit& edit) const;
  /// A list gained or lost an item: "to employees and competitors".
  Verdict item(const Edit& edit) const;

  // In small_word_edits.cpp.
  /// "Some" came or went, or "any" took the place of "this".
  Verdict quantifier(const Edit& edit) const;
  /// One small word for another of its kind: "to" and "from", "your" and "our", "is" and "was".
  Verdict smallWords(const Edit& edit) const;

  // In negation_edits.cpp.
  /// "Lawful" became "unlawful", and no other negation makes up for it.
  Verdict prefix(const Edit& edit) const;
  /// Whether a negation that left `place` is now close by: "no party shall" is "a party shall not".
  bool staysWithItsVerb(const Term& cue, const Passage& passage, Terms place) const;
  Verdict negation(const Edit& edit) const;
  /// A condition or an exception that came or went, or one that turned into the other.
  Verdict condition(const Edit& edit) const;

  const Revision& revision_;
  const Passage& before_;
  const Passage& after_;
};

/// Whether another source vouches for one of the terms.
bool isAccounted(Terms terms);
/// The terms as written, folded, and without spaces or punctuation.
std::string lettersOf(const Passage& passage, Terms terms);
/// The list of names in which some terms stand. Empty if they stand in none.
Terms namesAround(const Passage& passage, Terms part);
/// The terms from `back` before some of a passage to `on` after them.
Terms around(const Passage& passage, Terms part, size_t back, size_t on);

}  // namespace thoughtgraph::prose
