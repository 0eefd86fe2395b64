#pragma once

#include <string>

#include "../candidates/candidate.h"
#include "../readers.h"
#include "../reply.h"

namespace thoughtgraph::reading {

/// The candidate that the reply offers as its answer, judged by the words around it and never by its content.
/// `what` names the kind of answer.
Found<Value> choose(const Reply& reply, const Candidates& candidates, const std::string& what,
                    const ReadingHints& hints = {});

}  // namespace thoughtgraph::reading
