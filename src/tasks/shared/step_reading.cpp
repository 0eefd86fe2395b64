#include "step_reading.h"

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../reading/by_name.h"
#include "task_parser.h"

namespace thoughtgraph {
namespace {

/// Whether a model function has passed on its provider's error as a reply. The numbers and lists in it are no answer.
bool reportsError(const std::string& reply, Report& report) {
  const Value error = trim(reply).starts_with('{') ? tryParseJson(reply).value_or(Value())["error"] : Value();
  if (error.text().empty() && !error.isObject()) return false;
  report.notes.push_back({"no_answer", "The reply is an error: " + excerpt(reply, 120)});
  return true;
}

}  // namespace

std::optional<Value> filed(Found<Value> found, Report& report) {
  report.notes.insert(report.notes.end(), found.notes.begin(), found.notes.end());
  if (found.value) report.answers.push_back({0, found.span});
  return std::move(found.value);
}

std::optional<Value> readAfterEcho(const StepReply& reply, Report& report, const Reader& reader) {
  if (reportsError(reply.text, report)) return std::nullopt;
  const std::string_view prompt = trim(reply.prompt);
  const std::string_view text = trim(reply.text);
  if (!text.starts_with(prompt)) return filed(reader(reply.text), report);
  if (text == prompt) return filed(Found<Value>::nothing("The reply only repeats the prompt."), report);
  // Blanked and not cut, so that spans stay true.
  const size_t echoed = spanOf(text, reply.text).start + prompt.size();
  return filed(reader(std::string(echoed, '\n') + reply.text.substr(echoed)), report);
}

Found<Value> readListed(std::string_view reply, const Value& schema, Reading reading, const Reader& otherShapes) {
  const std::string& key = schema["required"].items().at(0).text();
  const bool isAsAsked =
      reading == Reading::Strict ? tryParseJson(reply).value_or(Value()).has(key) : contains(reply, "\"" + key + "\"");
  if (!isAsAsked) return otherShapes(reply);
  Found<Value> found = readSchema(reply, schema).map([&](const Value& object) { return object[key]; });
  if (found.value || found.notes.back().code == "truncated" || reading == Reading::Strict) return found;
  Found<Value> other = otherShapes(reply);
  return other.value ? other : found;
}

Value readOpinion(const StepInput& input, const StepReply& reply, Report& report) {
  if (input.purpose == Purpose::Score && reportsError(reply.text, report)) return {};
  if (input.purpose == Purpose::Score)
    return Value::arrayOf(TaskParser::ratingsIn({reply.text}, input.states.size(), Reading::Tolerant, report));
  return filed(readByName({"judgement", "reader"}, reply.text, {Value::object(), "options"}), report).value_or(Value());
}

StepRequest withShapeInWords(StepRequest request, Purpose purpose, bool readsOwnVerdict) {
  if (purpose == Purpose::Validate && !readsOwnVerdict && request.schema.isNull()) {
    // The reason comes first, so that the verdict can follow from it.
    static const Value schema = parseJson(R"({"type":"object","properties":{"reason":{"type":"string"},)"
                                          R"("verdict":{"type":"string","enum":["yes","no","unknown"]}},)"
                                          R"("required":["reason","verdict"],"additionalProperties":false})");
    return {renderPrompt("shared/ask_verdict", {{"prompt", request.prompt}}), schema, true};
  }
  if (!request.schema.isNull() && !contains(lowercase(request.prompt), "json")) {
    request.prompt =
        renderPrompt("shared/ask_schema", {{"prompt", request.prompt}, {"schema", toJson(request.schema)}});
  }
  return request;
}

}  // namespace thoughtgraph
