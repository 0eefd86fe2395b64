#pragma once

#include <string_view>
#include <vector>

#include "../../core/note.h"

namespace thoughtgraph::merging {

/// "[Conflict: a.pdf: one version | b.pdf: another]" in a merged text.
struct Marker {
  struct Part {
    Span name;  ///< empty if it has none
    Span wording;
  };

  Span span;
  std::vector<Part> parts;
};

std::vector<Marker> markersIn(std::string_view text);

/// What leads up to each wording, and so is no part of what the text says.
std::vector<Span> asidesOf(const std::vector<Marker>& markers);

}  // namespace thoughtgraph::merging
