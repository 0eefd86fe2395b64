#pragma once

#include <string>
#include <string_view>

#include "../../core/value.h"
#include "../found.h"

/// The reading rules of the paper's code, faults included, for people who reproduce it. Where those rules take text
/// that is not a value of the kind asked for, the text is returned as they would, beside a `no_answer` note.
namespace thoughtgraph::strict {

/// The list in a reply to a generate prompt, as it was written.
Found<std::string> generatedList(std::string_view reply);

/// The list in a reply to an aggregation prompt, where a line of bare integers counts too.
Found<std::string> aggregatedList(std::string_view reply);

/// The last flat JSON object after the first "Output:", as it was written.
Found<std::string> lastObject(std::string_view reply);

/// The members with "List" in their key, from the first "{" to the last "}".
Found<Value> listParts(std::string_view reply);

/// The members with "Paragraph" or "Sentence" in their key, from the last flat object.
Found<Value> textParts(std::string_view reply);

/// What lies between the last <tag> and the last </tag>, after the first "Output:".
Found<std::string> taggedText(std::string_view reply, std::string_view tag);

/// The last number in the tagged text.
Found<double> rating(std::string_view reply, std::string_view tag);

/// Whether the tagged text is "yes" or "no".
Found<bool> verdict(std::string_view reply, std::string_view tag);

}  // namespace thoughtgraph::strict
