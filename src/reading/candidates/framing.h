#pragma once

#include <string_view>

#include "../reply.h"

namespace thoughtgraph::reading {

struct Framed {
  Span document;
  Span remarks;  ///< what was set aside after it; empty if nothing was
};

/// A document that came without tags, less the chat around it: "Here it is:", a list of changes, an offer of help, and
/// the rules that set these off. A rule alone cuts nothing, and what `sources` say is never a remark.
Framed withoutFraming(const Reply& reply, Span span, std::string_view sources);

/// Without the gaps at its ends.
Span trimmed(std::string_view text, Span span);

}  // namespace thoughtgraph::reading
