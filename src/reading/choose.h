#pragma once

#include <string>

#include "candidate.h"
#include "reply.h"

namespace thoughtgraph::reading {

/// The candidate that the reply offers as its answer, judged by the words around it and never by its content.
/// `what` names the kind of answer. `echoes` are the values that the prompt held.
Found<Value> choose(const Reply& reply, const Candidates& candidates, const std::string& what,
                    const Value::Array& echoes = {});

}  // namespace thoughtgraph::reading
