#pragma once

#include <cstddef>

#include "scanner.h"

namespace thoughtgraph::prose {

/// Whether the digits at a token are a label and no figure: "3.", "(3)", "4.1 Term", "## 2 Scope", "Section 4".
bool isNumbering(const Tokens& tokens, size_t at, bool startsClause);

}  // namespace thoughtgraph::prose
