#include "parser.h"

#include "../../core/json.h"
#include "../../reading/readers.h"
#include "../../reading/strict/strict.h"
#include "../shared/prompting.h"
#include "counts.h"

namespace thoughtgraph {
namespace {

Found<std::string> strictCounts(std::string_view reply) {
  Found<std::string> found = strict::lastObject(reply);
  if (found.value && !parseCounts(*found.value)) {
    found.notes.push_back({"no_answer", "The values of the object are not all counts.", found.span});
  }
  return found;
}

std::string spelled(const Value& value) { return toJson(value, JsonStyle::Spaced); }

}  // namespace

std::string KeywordCountingParser::readCountsOf(const States& asked, const Texts& texts, size_t index,
                                                Report& report) const {
  const auto reader = [&](std::string_view reply) {
    if (isStrict()) return strictCounts(reply);
    return readCounts(reply, {echoesOf(asked, {"current", "aggr1", "aggr2"}), true}).map(spelled);
  };
  return read(texts, index, report, reader).value_or("{}");
}

std::string KeywordCountingParser::stripAnswerJson(const std::string& text, Report& report) const {
  const auto reader = [&](std::string_view reply) {
    return isStrict() ? strict::lastObject(reply) : readJson(reply).map(spelled);
  };
  return read({text}, 0, report, reader).value_or("{}");
}

States KeywordCountingParser::parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const {
  const bool splitting = isSplitting(Field(state, "state"));
  States states;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (state["method"].text() == "auto") {
      const Value terms = read(texts, i, report, readTerms).value_or(Value::array());
      states.push_back(state.with({{"current", spelled(terms)}, {"phase", 2}}));
      continue;
    }
    if (!splitting) {
      states.push_back(state.with({{"current", readCountsOf({state}, texts, i, report)}, {"phase", 2}}));
      continue;
    }
    const auto reader = [&](std::string_view reply) {
      return isStrict() ? strict::textParts(reply)
                        : readTextParts(reply, state["method"].text() == "gotx" ? "Sentence" : "Paragraph");
    };
    const Value parts = read(texts, i, report, reader).value_or(Value());
    for (const auto& [name, text] : parts.members()) {
      states.push_back(state.with({{"current", ""}, {"phase", 1}, {"sub_text", text}, {"part", name}}));
    }
  }
  return states;
}

States KeywordCountingParser::parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const {
  std::vector<Field> pair = stateFields(states, 0, 2);
  pair.resize(2, Field(Value::object({{"current", "{}"}}), "states"));
  const State joined =
      pair[0].value().with({{"sub_text", pair[0]["sub_text"].orElse("").text() + pair[1]["sub_text"].orElse("").text()},
                            {"aggr1", pair[0]["current"].text()},
                            {"aggr2", pair[1]["current"].text()}});
  States merged;
  for (size_t i = 0; i < texts.size(); ++i)
    merged.push_back(joined.with({{"current", readCountsOf(states, texts, i, report)}}));
  return merged;
}

State KeywordCountingParser::parseImproveAnswer(const State& state, const Texts& texts, Report& report) const {
  Field(state, "state").object();
  requireOneText(texts);
  return state.with({{"current", readCountsOf({state}, texts, 0, report)}});
}

}  // namespace thoughtgraph
