#pragma once

#include <string>
#include <string_view>

/// The words that stand for a version of a conflict, where the evidence gives no `wording`.
namespace thoughtgraph::merging::review {

/// Whether the text starts as "[Conflict: … | …]" does.
bool isMarker(std::string_view text);

/// The longest alternative of a marker that the version has word for word, or nothing.
std::string_view alternativeIn(std::string_view marker, std::string_view version);

/// A version's words, fit to stand in the place of `old`: under the same label, and as a row only among rows.
std::string fitted(std::string_view words, std::string_view old, bool isInRow);

}  // namespace thoughtgraph::merging::review
