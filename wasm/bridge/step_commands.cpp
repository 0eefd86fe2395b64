#include "../../src/tasks/step_call.h"
#include "commands.h"
#include "spans.h"

namespace thoughtgraph::bridge {

Value promptCommand(const Value& arguments) {
  return callPrompter(builtInTask(arguments["task"].text()), arguments["method"].text(), arguments["args"].items());
}

Value parseCommand(const Value& arguments) {
  const Value::Array& args = arguments["args"].items();
  const Reading reading = arguments["reading"].text() == "strict" ? Reading::Strict : Reading::Tolerant;
  Report report;
  const Value result =
      callParser(builtInTask(arguments["task"].text()), reading, arguments["method"].text(), args, report);

  const auto replyAt = [&](size_t index) -> const std::string& {
    return (args.back().isArray() ? args.back().items().at(index) : args.back()).text();
  };
  for (Note& note : report.notes) {
    if (note.span) note.span = inUtf16(*note.span, replyAt(note.textIndex.value_or(0)));
  }
  Value::Array answers;
  for (const auto& [index, span] : report.answers) {
    answers.push_back(Value::object({{"textIndex", index}, {"span", toValue(inUtf16(span, replyAt(index)))}}));
  }
  return Value::object({{"result", result}, {"notes", toValue(report.notes)}, {"answers", answers}});
}

}  // namespace thoughtgraph::bridge
