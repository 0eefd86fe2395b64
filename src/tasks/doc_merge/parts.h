#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../../core/field.h"

namespace thoughtgraph {

/// The indices of the documents that a state covers, ascending. Empty or absent `parts` means all of them.
std::vector<size_t> coveredDocuments(const Field& state);

bool coversAllDocuments(const Field& state);

/// The line of a prompt that names the kind of document, if there is one.
std::string kindLine(const Field& kind);

/// That line, and the texts as <Doc1>, <Doc2> and so on, each after its name if it has one.
std::string sourceBlocks(const Field& kind, const std::vector<std::string>& texts,
                         const std::vector<std::string>& names);

/// The line that tells the model that it sees one of several sections, if it does.
std::string scopeLine(bool isOneOfSeveral);

}  // namespace thoughtgraph
