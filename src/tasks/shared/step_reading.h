#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "../../core/step.h"
#include "../../reading/readers.h"

/// How the steps of any task read their replies.
namespace thoughtgraph {

using Reader = std::function<Found<Value>(std::string_view reply)>;

/// The value that a reader found, with all else that it has to say filed in the report.
std::optional<Value> filed(Found<Value> found, Report& report);

/// Runs the reader on a reply. If that starts with a copy of the prompt, only what follows is an answer.
std::optional<Value> readAfterEcho(const StepReply& reply, Report& report, const Reader& reader);

/// The list that a reply gives to a request with a listSchema. A reply in another shape, such as a bare list from a
/// model that never saw the schema, is left to `otherShapes`.
Found<Value> readListed(std::string_view reply, const Value& schema, Reading reading, const Reader& otherShapes);

/// Ratings from 0 to 10 or a verdict, by the input's purpose, in the form that NamedStep::read gives them.
Value readOpinion(const StepInput& input, const StepReply& reply, Report& report);

/// Completes the request of a user's step so that its reply can be read. A step that validates is asked for a reason
/// and a verdict if it has no schema and `readsOwnVerdict` is not set. A schema is put into words if the prompt does
/// not speak of JSON.
StepRequest withShapeInWords(StepRequest request, Purpose purpose, bool readsOwnVerdict);

}  // namespace thoughtgraph
