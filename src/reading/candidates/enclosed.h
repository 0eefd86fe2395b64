#pragma once

#include <optional>
#include <string_view>

#include "../reply.h"

namespace thoughtgraph::reading {

struct Enclosed {
  std::optional<Span> content;
  size_t count = 0;
  bool lacksOpening = false;
  bool lacksClosing = false;
};

/// What the last pair of tags holds. A model that writes a second version means that one.
Enclosed enclosed(const Reply& reply, std::string_view name);

}  // namespace thoughtgraph::reading
