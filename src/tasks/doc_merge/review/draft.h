#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sources.h"

namespace thoughtgraph::merging::review {

/// An entry of one of the evidence's lists.
struct Entry {
  Value fields;
  std::optional<Span> place;  ///< in the answer
  Span passage;               ///< in the sources, if it names one
};
using Entries = std::vector<Entry>;

/// Marks the entry as restored if it is among the passages, which are now in the answer.
void markRestored(Entry& entry, const SpanSet& passages);

struct Paragraph {
  Entry entry;
  std::vector<size_t> sources;
  Entries passages;
};

/// Puts `text` in the place of a stretch of the answer.
struct Edit {
  Span range;
  std::string text;
};

/// The answer and its evidence while a review changes them. Every span is checked as it is read.
class Draft {
 public:
  Draft(const Sources& documents, const Field& answerText, const Field& evidence);

  /// Changes the answer and moves every span with it. The edits must ascend and not overlap. Gives where the text of
  /// each now stands.
  std::vector<Span> apply(const std::vector<Edit>& edits);

  /// The spans of the answer that the evidence names.
  std::vector<Span> places();

  /// The paragraph that holds a byte of the answer, or else the next; or null.
  Paragraph* paragraphAt(size_t at);
  /// Puts the paragraphs in the answer's order, without those that are now empty. Those that overlap become one.
  void tidyParagraphs();

  /// Records that a person need no longer read these.
  void markRead(const SpanSet& passages);

  /// As {answer, evidence}.
  Value toValue() const;

  const Sources& sources;
  std::string answer;
  std::vector<Paragraph> paragraphs;
  Entries conflicts;
  std::vector<Entries> versions;  ///< of each conflict
  Entries dropped;
  Entries lost;
  /// A run of the first release says only on which documents a paragraph draws.
  bool hasPassages = false;

 private:
  std::vector<Entry*> passagesInAnswer();

  Value evidence_;
  Entries unsupported_, changed_, references_, targets_, toRead_;
};

}  // namespace thoughtgraph::merging::review
