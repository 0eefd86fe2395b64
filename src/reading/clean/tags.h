#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::reading {

struct Tag {
  std::string_view name;
  bool closing;
  Span span;

  /// In any case, and whatever stands between the words: "Score1" is also "score_1".
  bool isNamed(std::string_view wanted) const;
};

/// The tag that starts at `at`, with any spacing and attributes.
std::optional<Tag> tagAt(std::string_view text, size_t at);

/// In angle brackets or, failing that, as [name] and [/name].
std::vector<Tag> tagsNamed(std::string_view text, std::string_view name);

/// Where `name`, spelled as Tag::isNamed allows, ends if it starts at `at`.
std::optional<size_t> nameEnd(std::string_view text, size_t at, std::string_view name);

}  // namespace thoughtgraph::reading
