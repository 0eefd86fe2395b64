#include "list_parser.h"

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../reading/strict.h"
#include "lists.h"
#include "prompting.h"

namespace thoughtgraph {

std::string ListParser::readList(const Texts& texts, size_t index, bool aggregated, Report& report) const {
  return read(texts, index, report, aggregated ? strict::aggregatedList : strict::generatedList).value_or("[]");
}

States ListParser::parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const {
  const bool splitting = isSplitting(Field(state, "state"));
  States states;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!splitting) {
      states.push_back(state.with({{"current", readList(texts, i, false, report)}, {"phase", 2}}));
      continue;
    }
    const Value parts = read(texts, i, report, strict::listParts).value_or(Value());
    for (const auto& [name, numbers] : parts.members()) {
      const Value share = toJson(numbers, JsonStyle::Spaced);
      states.push_back(
          state.with({{"current", unansweredCurrent(share)}, {"phase", 1}, {shareKey_, share}, {"part", name}}));
    }
  }
  return states;
}

States ListParser::parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const {
  std::vector<Field> pair = stateFields(states, 2, 2);
  const std::string first = pair[0]["part"].text();
  const std::string second = pair[1]["part"].text();
  if (isStrict() ? second < first : naturallyBefore(second, first)) std::swap(pair[0], pair[1]);

  Numbers share = numbersOf(pair[0][shareKey_]);
  for (const double number : numbersOf(pair[1][shareKey_])) share.push_back(number);
  const State joined = pair[0].value().with({{shareKey_, formatNumbers(share)}});

  States merged;
  for (size_t i = 0; i < texts.size(); ++i) {
    merged.push_back(joined.with({{"current", readList(texts, i, true, report)}}));
  }
  return merged;
}

State ListParser::parseImproveAnswer(const State& state, const Texts& texts, Report& report) const {
  Field(state, "state").object();
  requireOneText(texts);
  return state.with({{"current", readList(texts, 0, false, report)}});
}

}  // namespace thoughtgraph
