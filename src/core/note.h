#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "value.h"

namespace thoughtgraph {

/// A stretch of text, in bytes; `end` is one past the last.
struct Span {
  size_t start = 0;
  size_t end = 0;

  size_t size() const { return end - start; }
  std::string_view of(std::string_view text) const { return text.substr(start, size()); }
  friend bool operator==(const Span&, const Span&) = default;
};

/// Where `part`, a view into `text`, lies in it.
inline Span spanOf(std::string_view part, std::string_view text) {
  const auto start = static_cast<size_t>(part.data() - text.data());
  return {start, start + part.size()};
}

/// Something that a person would want to know: a repair, a choice, a loss.
struct Note {
  std::string code;
  std::string message;
  std::optional<Span> span;         ///< in the reply
  std::optional<size_t> textIndex;  ///< which of several replies
  std::string step;                 ///< where in a run

  /// Whether the note says that the reply holds no complete answer.
  bool meansUnanswered() const { return code == "no_answer" || code == "truncated"; }
};
using Notes = std::vector<Note>;

Value toValue(const Span& span);
Value toValue(const Note& note);
Value toValue(const Notes& notes);

/// Undoes toValue, for the code and message of each note.
Notes notesFrom(const Value& notes);

}  // namespace thoughtgraph
