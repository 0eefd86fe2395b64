#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "../core/note.h"

namespace thoughtgraph {

struct QuoteMatch {
  Span span;
  /// It differs by more than spacing, case, quotation marks and the like: by a letter, or by a small word.
  bool hasSlips = false;
};

/// Finds where a text says what a model has quoted from it. It forgives spacing, quotation marks, case and small slips,
/// in any script, but never a changed figure or negation. A match starts and ends with whole words and figures.
class QuoteFinder {
 public:
  /// It holds a view of the text.
  explicit QuoteFinder(std::string_view text);
  QuoteFinder(QuoteFinder&&) noexcept;
  ~QuoteFinder();

  /// All the places that match equally well, in order and without overlaps. Those with slips count only if there is
  /// none without.
  std::vector<QuoteMatch> findAll(std::string_view quote) const;

 private:
  struct Index;
  std::unique_ptr<const Index> index_;
};

}  // namespace thoughtgraph
