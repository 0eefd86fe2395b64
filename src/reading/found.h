#pragma once

#include <optional>
#include <string>
#include <utility>

#include "../core/note.h"

namespace thoughtgraph {

/// What a reader found in one reply. Without a value, a `no_answer` or `truncated` note says why.
template <typename T>
struct Found {
  std::optional<T> value;
  Span span;  ///< where the value stood in the reply
  Notes notes;

  static Found nothing(std::string message) { return {std::nullopt, {}, {{"no_answer", std::move(message)}}}; }

  /// The same finding with its value converted.
  template <typename Convert>
  auto map(Convert convert) && -> Found<decltype(convert(*value))> {
    if (!value) return {std::nullopt, span, std::move(notes)};
    return {convert(*value), span, std::move(notes)};
  }
};

}  // namespace thoughtgraph
