#include "note.h"

namespace thoughtgraph {

Value toValue(const Span& span) { return Value::object({{"start", span.start}, {"end", span.end}}); }

Value toValue(const Note& note) {
  Value::Object members{{"code", note.code}, {"message", note.message}};
  if (note.textIndex) members.emplace_back("textIndex", *note.textIndex);
  if (note.span) members.emplace_back("span", toValue(*note.span));
  if (!note.step.empty()) members.emplace_back("step", note.step);
  return members;
}

Value toValue(const Notes& notes) {
  Value::Array items;
  for (const Note& note : notes) items.push_back(toValue(note));
  return items;
}

Notes notesFrom(const Value& notes) {
  Notes read;
  for (const Value& note : notes.items()) read.push_back({note["code"].text(), note["message"].text()});
  return read;
}

}  // namespace thoughtgraph
