#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../clean/clean_text.h"

/// Yes, no and "I cannot tell" in clean text.
namespace thoughtgraph::reading {

enum class Verdict : uint8_t { Yes, No, Unknown };

struct StatedVerdict {
  Verdict verdict;
  Span span;
  Span bare;                 ///< the words that state it and give no reason, with their label and punctuation
  bool isContested = false;  ///< the text gave another before
};

/// Whether the words end in a name for the verdict: "Final answer", or `tag`.
bool namesVerdict(std::string_view words, std::string_view tag);

/// The verdict that a stretch of prose comes to. There is none where it gives two and settles on neither.
std::optional<StatedVerdict> verdictIn(const CleanText& clean, Span prose, std::string_view tag);

}  // namespace thoughtgraph::reading
