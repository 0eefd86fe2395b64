#include "quotes.h"

#include <algorithm>

#include "quotes/edges.h"
#include "quotes/search.h"

namespace thoughtgraph {

struct QuoteFinder::Index : quotes::Source {
  using Source::Source;
};

QuoteFinder::QuoteFinder(std::string_view text) : index_(std::make_unique<const Index>(text)) {}
QuoteFinder::QuoteFinder(QuoteFinder&&) noexcept = default;
QuoteFinder::~QuoteFinder() = default;

std::vector<QuoteMatch> QuoteFinder::findAll(std::string_view quote) const {
  const quotes::Words words(quote);
  if (words.size() == 0) return {};
  // An ellipsis may be the text's own, so the quote is first tried whole.
  std::vector<quotes::Match> matches = quotes::matchesOf(*index_, words, {0, words.size()});
  if (matches.empty()) matches = quotes::shortenedMatchesOf(*index_, words);

  std::vector<QuoteMatch> found;
  for (const quotes::Match& match : matches) {
    Span span = quotes::spanWithMarks(index_->words, match.words, words);
    // Adjacent matches may both include the punctuation between them, and must not overlap.
    if (!found.empty()) span.start = std::max(span.start, found.back().span.end);
    found.push_back({span, match.slips > 0});
  }
  return found;
}

}  // namespace thoughtgraph
