#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../../../core/field.h"
#include "../../../core/note.h"
#include "../../../text/utf16_offsets.h"

namespace thoughtgraph::merging::review {

/// A text whose spans are in UTF-16 units in the evidence, and in bytes here. It holds a view of the text.
class MeasuredText {
 public:
  explicit MeasuredText(std::string_view text);

  std::string_view text() const { return text_; }
  /// Throws unless the span lies in the text, on whole characters.
  Span read(const Field& span) const;
  Value write(Span bytes) const { return toValue(offsets_(bytes)); }

 private:
  size_t byteAt(size_t unit, const Field& span) const;

  std::string_view text_;
  Utf16Offsets offsets_;
  std::vector<size_t> units_;  ///< before each stride of the text
  size_t length_;
};

/// The documents, laid end to end with a gap between them, so that one Span names a passage of any of them.
class Sources {
 public:
  explicit Sources(const Field& documents);

  size_t count() const { return texts_.size(); }
  std::string_view text(size_t source) const { return texts_[source].text(); }
  size_t sourceOf(Span passage) const;
  /// From a span of one document to a passage, and back.
  Span passageAt(size_t source, Span span) const { return {starts_[source] + span.start, starts_[source] + span.end}; }
  Span inSource(Span passage) const;
  std::string_view textOf(Span passage) const { return inSource(passage).of(text(sourceOf(passage))); }

  size_t readSource(const Field& source) const;
  /// From {source, span}, or from {source, text} as the first release wrote a conflict's versions.
  Span read(const Field& passage) const;
  /// As {source, span, page?}.
  Value write(Span passage) const;

 private:
  Value documents_;
  std::vector<MeasuredText> texts_;
  std::vector<size_t> starts_;
};

/// Spans, with those that overlap made one.
class SpanSet {
 public:
  explicit SpanSet(std::vector<Span> spans);

  const std::vector<Span>& all() const { return spans_; }
  /// The index of the first that ends after `at`.
  size_t firstAfter(size_t at) const;
  /// How many bytes of the span are in the set.
  size_t overlapWith(Span span) const;
  /// Lists differ on whether a passage includes its label, so more than half of it counts as the passage.
  bool hasMostOf(Span span) const { return 2 * overlapWith(span) > span.size(); }

 private:
  std::vector<Span> spans_;
};

/// The indices of the keys in ascending order; equal keys stay in theirs.
std::vector<size_t> ascending(const std::vector<size_t>& keys);

}  // namespace thoughtgraph::merging::review
