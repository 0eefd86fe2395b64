#include "../../src/reading/by_name.h"
#include "commands.h"
#include "spans.h"

namespace thoughtgraph::bridge {

Value readCommand(const Value& arguments) {
  const Field reply(arguments["text"], "text");
  const std::string& text = reply.text();
  Found<Value> found =
      readByName({arguments["reader"], "reader"}, text, Field(arguments["options"], "options").orElse(Value::object()));
  for (Note& note : found.notes) {
    if (note.span) note.span = inUtf16(*note.span, text);
  }
  if (!found.value) return Value::object({{"notes", toValue(found.notes)}});
  return Value::object(
      {{"value", *found.value}, {"span", toValue(inUtf16(found.span, text))}, {"notes", toValue(found.notes)}});
}

}  // namespace thoughtgraph::bridge
