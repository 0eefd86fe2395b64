#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "core/json.h"
#include "reading/readers.h"

/// What every reader promises for any bytes at all. The property tests and the fuzzer both check it.
namespace thoughtgraph {

template <typename T, typename IsSound>
std::string brokenPromise(const char* reader, std::string_view reply, const Found<T>& found, IsSound isSound) {
  const auto broken = [&](const char* promise) { return std::string(reader) + ": " + promise + "\n"; };
  const auto isInside = [&](Span span) { return span.start <= span.end && span.end <= reply.size(); };
  if (!isInside(found.span)) return broken("the span is outside the reply");
  for (const Note& note : found.notes) {
    if (note.span && !isInside(*note.span)) return broken("a note's span is outside the reply");
    if (note.code.empty() || note.message.empty()) return broken("a note is blank");
  }
  const bool saysUnanswered = std::ranges::any_of(found.notes, &Note::meansUnanswered);
  if (!found.value) return saysUnanswered ? "" : broken("no value, and no note says why");
  if (saysUnanswered) return broken("a value, and a note that says there is none");
  if (found.span.size() == 0) return broken("a value that came from nowhere");
  return isSound(*found.value) ? "" : broken("the value is not of the kind asked for");
}

/// A line for each reader that breaks a promise on this reply.
inline std::string brokenPromises(std::string_view reply) {
  const auto isFinite = [](double number) { return std::isfinite(number); };
  const auto isNumber = [&](const Value& value) { return value.isNumber() && isFinite(value.number()); };
  const auto isList = [&](const Value& value) {
    return value.isArray() && std::ranges::all_of(value.items(), isNumber);
  };
  const auto objectOf = [](auto isMember) {
    return [=](const Value& value) {
      return value.isObject() && std::ranges::all_of(value.members(), isMember, &Value::Member::second);
    };
  };
  const auto areFinite = [&](const Numbers& numbers) { return std::ranges::all_of(numbers, isFinite); };
  const auto isJson = [](const Value& value) {
    return (value.isObject() || value.isArray()) && tryParseJson(toJson(value)).has_value();
  };
  const auto isOnScale = [](double rating) { return rating >= 0 && rating <= 10; };
  const auto hasText = [](const std::string& text) { return !text.empty(); };
  const auto isTerms = [](const Value& value) {
    return value.isArray() && std::ranges::all_of(value.items(), &Value::isString);
  };
  static const Value schema = parseJson(R"({"type": "object", "required": ["rows"], "properties": {"rows": {
    "type": "array", "items": {"anyOf": [{"type": "integer"}, {"$ref": "#"},
      {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "ok": {"type": "boolean"}}}]}}}})");
  const auto hasRows = [](const Value& value) { return value.members().size() == 1 && value["rows"].isArray(); };
  const ReadingHints hints{.echoes = {parseJson("[7, 2, 9, 2, 5, 0]"), parseJson(R"({"Peru": 2})")},
                           .mayBeEmpty = true};

  return brokenPromise("readNumbers", reply, readNumbers(reply, hints), areFinite) +
         brokenPromise("readJson", reply, readJson(reply), isJson) +
         brokenPromise("readSchema", reply, readSchema(reply, schema, hints), hasRows) +
         brokenPromise("readTerms", reply, readTerms(reply), isTerms) +
         brokenPromise("readJudgement", reply, readJudgement(reply), [](const Judgement&) { return true; }) +
         brokenPromise("readCounts", reply, readCounts(reply, hints), objectOf(isNumber)) +
         brokenPromise("readListParts", reply, readListParts(reply), objectOf(isList)) +
         brokenPromise("readTextParts", reply, readTextParts(reply, "Paragraph"), objectOf(&Value::isString)) +
         brokenPromise("readTagged", reply, readTagged(reply, "Merged"), hasText) +
         brokenPromise("readRating", reply, readRating(reply, {"Redundancy"}, reply.size() % 2 == 0), isOnScale) +
         brokenPromise("readVerdict", reply, readVerdict(reply, "Valid"), [](bool) { return true; });
}

}  // namespace thoughtgraph
