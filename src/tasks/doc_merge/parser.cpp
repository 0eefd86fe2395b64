#include "parser.h"

#include <set>
#include <string>

#include "../../reading/readers.h"
#include "../../reading/strict/strict.h"
#include "parts.h"

namespace thoughtgraph {

States DocMergeParser::parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const {
  Field(state, "state").object();
  std::string sources;
  for (const Value& document : state["documents"].items()) sources.append(document.text()).push_back('\n');
  const auto readMerged = [&](std::string_view reply) {
    return isStrict() ? strict::taggedText(reply, "Merged") : readTagged(reply, "Merged", sources);
  };
  States states;
  for (size_t i = 0; i < texts.size(); ++i) {
    states.push_back(state.with({{"current", read(texts, i, report, readMerged).value_or("")}}));
  }
  return states;
}

States DocMergeParser::parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const {
  const std::vector<Field> fields = stateFields(states, 1, kAnyCount);
  if (coversAllDocuments(fields[0])) return parseGenerateAnswer(states[0], texts, report);
  std::set<size_t> parts;
  for (const Field& state : fields) {
    for (const size_t index : coveredDocuments(state)) parts.insert(index);
  }
  return parseGenerateAnswer(states[0].with({{"parts", Value::arrayOf(parts)}}), texts, report);
}

State DocMergeParser::parseImproveAnswer(const State& state, const Texts& texts, Report& report) const {
  requireOneText(texts);
  return parseGenerateAnswer(state, texts, report).front();
}

std::vector<double> DocMergeParser::parseScoreAnswer(const States& states, const Texts& texts, Report& report) const {
  stateFields(states, 1, 1);
  const std::vector<std::string> redundancyLabels{"Redundancy"};
  const std::vector<std::string> retainedLabels{"Retained", "Retention"};
  const double redundancy = meanRating(texts, redundancyLabels, retainedLabels, reading(), report).value_or(0);
  const double retained = meanRating(texts, retainedLabels, redundancyLabels, reading(), report).value_or(0);
  return {redundancy + retained > 0 ? 2 * redundancy * retained / (redundancy + retained) : 0};
}

}  // namespace thoughtgraph
