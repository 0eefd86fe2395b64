#include "functions.h"

#include <array>

#include "../../src/core/tokens.h"
#include "../../src/reading/by_name.h"
#include "../../src/run/reference_graph.h"
#include "../../src/tasks/description.h"
#include "../../src/tasks/doc_merge/review.h"
#include "../../src/tasks/estimate.h"
#include "../../src/tasks/json_task/json_task.h"
#include "../../src/tasks/registry.h"
#include "../../src/tasks/simulated_model.h"
#include "../../src/text/changes.h"
#include "../../src/text/parts.h"
#include "../../src/text/quotes.h"
#include "../../src/text/repetition.h"
#include "../../src/text/utf16_offsets.h"
#include "host_task.h"
#include "spans.h"

namespace thoughtgraph::bridge {

Value describeTasks(const Arguments& /*arguments*/) { return thoughtgraph::describeTasks(); }

Value checkTask(const Arguments& arguments) {
  const Field name = arguments(0, "definition.name");
  if (name.text().empty() || findBuiltInTask(name.text())) name.expected("a name that no built-in task has");
  return arguments[1].isNull() ? Value() : Value::arrayOf(checkJsonTask(arguments(1, "definition")));
}

Value estimate(const Arguments& arguments) { return toValue(thoughtgraph::estimate(arguments[0], planAnyTask)); }

Value grade(const Arguments& arguments) {
  const BuiltInTask& task = builtInTask(arguments(0, "task").text());
  return task.grade(arguments(1, "input"), arguments(2, "expected"))(arguments(3, "answer"));
}

Value readReply(const Arguments& arguments) {
  const Field reply = arguments(1, "text");
  const std::string& text = reply.text();
  Found<Value> found = readByName(arguments(0, "reader"), text, arguments(2, "options").orElse(Value::object()));
  for (Note& note : found.notes) {
    if (note.span) note.span = inUtf16(*note.span, text);
  }
  if (!found.value) return Value::object({{"notes", toValue(found.notes)}});
  return Value::object(
      {{"value", *found.value}, {"span", toValue(inUtf16(found.span, text))}, {"notes", toValue(found.notes)}});
}

Value openReferenceGraph(const Arguments& arguments) {
  return respondWithRow(thoughtgraph::openReferenceGraph(arguments(0, "text").text()));
}

Value simulate(const Arguments& arguments) {
  const Field fields = arguments(0, "");
  const SimulatedModel model{static_cast<uint64_t>(static_cast<int64_t>(fields["seed"].number())),
                             fields["errorRate"].number()};
  std::string text = model.reply(fields["id"].text(), fields["prompt"].text());
  size_t tokens = estimateTokens(text);
  const double most = fields["maxTokens"].orElse(tokens).number();
  const bool truncated = static_cast<double>(tokens) > most;
  // No byte is more than one token.
  if (truncated) tokens = estimateTokens(text = validUtf8(text.substr(0, static_cast<size_t>(std::max(0.0, most)))));
  return toValue(Reply{std::move(text), truncated, false, false, estimateTokens(fields["prompt"].text()), tokens});
}

Value countTokens(const Arguments& arguments) { return estimateTokens(arguments[0].text()); }

Value isLooping(const Arguments& arguments) {
  return thoughtgraph::isLooping(arguments[0].text(), arguments[1].text());
}

Value reviewMerge(const Arguments& arguments) {
  return merging::reviewed(arguments[0], arguments[1], arguments[2], arguments[3]);
}

Value changesBetween(const Arguments& arguments) {
  const Field before = arguments(0, "before");
  const Field after = arguments(1, "after");
  before.requireWithinInputLimit();
  after.requireWithinInputLimit();
  const std::array<Value, 3> kinds{"same", "removed", "added"};
  Value::Array changes;
  for (const auto& [kind, text] : thoughtgraph::changesBetween(before.text(), after.text()))
    changes.push_back(Value::object({{"kind", kinds[static_cast<size_t>(kind)]}, {"text", text}}));
  return changes;
}

Value findQuotes(const Arguments& arguments) {
  const Field text = arguments(0, "text");
  const Field quotes = arguments(1, "quotes");
  text.requireWithinInputLimit();
  quotes.requireWithinInputLimit();
  const QuoteFinder finder(text.text());
  const Utf16Offsets inUnits(text.text());
  Value::Array found;
  for (const Field& quote : quotes.items()) {
    const std::vector<QuoteMatch> matches = finder.findAll(quote.text());
    Value::Array spans;
    for (const QuoteMatch& match : matches) spans.push_back(toValue(inUnits(match.span)));
    found.push_back(matches.empty() ? Value()
                                    : Value::object({{"spans", std::move(spans)}, {"exact", !matches[0].hasSlips}}));
  }
  return found;
}

Value splitText(const Arguments& arguments) {
  // No character is more than 3 tokens.
  constexpr size_t kLeastTokens = 4;
  const Field text = arguments(0, "text");
  const Field options = arguments(1, "options");
  text.requireWithinInputLimit();
  options.allowOnly({"tokens", "overlap"});
  const size_t tokens = options["tokens"].integer(kLeastTokens, kAnyCount);
  const size_t overlap = options["overlap"].orElse(0).integer(0, tokens / 2);
  const Utf16Offsets inUnits(text.text());
  Value::Array spans;
  for (const Span& part : partsOf(text.text(), tokens, overlap)) spans.push_back(toValue(inUnits(part)));
  return spans;
}

}  // namespace thoughtgraph::bridge
