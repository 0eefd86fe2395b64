#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "core/tokens.h"
#include "core/unicode.h"
#include "text/letters.h"
#include "text/parts.h"
#include "text/quotes.h"

/// What the quote finder and the splitter promise for any input. Each check names a broken promise, or gives "".
namespace thoughtgraph {

inline bool isWholeCharacters(Span span, std::string_view text) {
  return validUtf8(text) != text || validUtf8(span.of(text)) == span.of(text);
}

inline bool isBlankText(std::string_view text) {
  for (size_t at = 0; at < text.size(); at += characterAt(text, at).size) {
    if (!isWhiteSpace(characterAt(text, at).code)) return false;
  }
  return true;
}

inline std::string brokenPromiseOfFinder(std::string_view text, std::string_view quote) {
  const QuoteFinder finder(text);
  const std::vector<QuoteMatch> matches = finder.findAll(quote);
  size_t end = 0;
  for (const auto& [span, hasSlips] : matches) {
    if (span.start < end || span.end <= span.start || span.end > text.size()) return "matches are in order";
    if (!isWholeCharacters(span, text)) return "a match has whole characters";
    if (hasSlips != matches[0].hasSlips) return "matches are equally good";
    end = span.end;
  }
  const std::vector<QuoteMatch> whole = finder.findAll(text);
  const bool hasWord = std::ranges::any_of(text, [](char c) { return c >= '0' && c <= '9'; });
  return hasWord && (whole.size() != 1 || whole[0].hasSlips) ? "a text is an exact quote of itself" : "";
}

/// For at least 4 tokens, since a character may count 3.
inline std::string brokenPromiseOfSplitter(std::string_view text, size_t tokens, size_t overlap) {
  Span last;
  for (const Span& part : partsOf(text, tokens, overlap)) {
    if (part.end <= last.end || part.end > text.size() || part.start >= part.end) return "each part has new text";
    if (last.end > 0 && part.start <= last.start) return "parts are in order";
    if (!isWholeCharacters(part, text)) return "a part has whole characters";
    if (estimateTokens(part.of(text)) > tokens) return "a part fits";
    if (isWhiteSpace(characterAt(text, part.start).code)) return "a part starts with no space";
    if (part.start >= last.end) {
      if (!isBlankText(Span{last.end, part.start}.of(text))) return "nothing is left out";
    } else if (estimateTokens(Span{part.start, last.end}.of(text)) > overlap) {
      return "an overlap fits";
    }
    last = part;
  }
  return isBlankText(text.substr(last.end)) ? "" : "the end is not left out";
}

}  // namespace thoughtgraph
