#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::reading {

// Clean text spells these as single bytes, which it holds for no other reason.
inline constexpr char kCurlyQuote = '\x01';       ///< a typographic or escaped double quote
inline constexpr char kCurlyApostrophe = '\x02';  ///< a typographic single quote
inline constexpr char kBoxed = '\x03';            ///< where LaTeX's \boxed began

/// A reply without what Markdown, LaTeX, HTML and copying did to its characters, and a map back to the reply.
/// Structure and numbers are read from the clean text; strings are taken from the reply, so that they stay as written.
class CleanText {
 public:
  explicit CleanText(std::string_view reply);

  std::string_view text() const { return text_; }
  std::string_view reply() const { return reply_; }

  /// The part of the reply that became `span`, without markup that was dropped at its ends.
  Span inReply(Span span) const;
  /// All of the reply that lies between two places of the clean text, dropped markup included.
  std::string_view between(size_t endOfFirst, size_t startOfSecond) const;

  /// Turns the span into line breaks, so that no later stage sees it.
  void blank(Span span);

 private:
  friend class Cleaner;

  struct Edit {
    uint32_t start, end, replyStart, replyEnd;
  };

  Span sourceOfByte(size_t at) const;

  std::string_view reply_;
  std::string text_;
  std::vector<Edit> edits_;
};

}  // namespace thoughtgraph::reading
