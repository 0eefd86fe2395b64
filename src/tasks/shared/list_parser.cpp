#include "list_parser.h"

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../reading/readers.h"
#include "../../reading/strict/strict.h"
#include "lists.h"
#include "prompting.h"

namespace thoughtgraph {

std::string ListParser::readList(const States& asked, const Texts& texts, size_t index, Report& report) const {
  const auto reader = [&](std::string_view reply) {
    if (isStrict()) return asked.size() > 1 ? strict::aggregatedList(reply) : strict::generatedList(reply);
    if (auto plain = readPlainNumbers(reply)) return std::move(*plain).map(formatNumbers);
    const ReadingHints hints{echoesOf(asked, {"original", "set1", "set2", "current", shareKey_}), mayBeEmpty()};
    return readNumbers(reply, hints).map(formatNumbers);
  };
  return read(texts, index, report, reader).value_or("[]");
}

States ListParser::parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const {
  const bool splitting = isSplitting(Field(state, "state"));
  States states;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!splitting) {
      states.push_back(state.with({{"current", readList({state}, texts, i, report)}, {"phase", 2}}));
      continue;
    }
    const Value parts = read(texts, i, report, isStrict() ? strict::listParts : readListParts).value_or(Value());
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
    merged.push_back(joined.with({{"current", readList(states, texts, i, report)}}));
  }
  return merged;
}

State ListParser::parseImproveAnswer(const State& state, const Texts& texts, Report& report) const {
  Field(state, "state").object();
  requireOneText(texts);
  return state.with({{"current", readList({state}, texts, 0, report)}});
}

}  // namespace thoughtgraph
