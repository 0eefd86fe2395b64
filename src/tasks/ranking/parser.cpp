#include "parser.h"

#include "read_ranking.h"

namespace thoughtgraph {

States RankingParser::ranked(const Field& state, const Texts& texts, Report& report) const {
  const ranking::Shown shown(state, items_.get());
  States states;
  for (size_t i = 0; i < texts.size(); ++i) {
    const auto order = read(texts, i, report, [&](std::string_view reply) {
      return isStrict() ? ranking::readBareRanking(reply, shown.texts.size())
                        : ranking::readRanking(reply, shown.texts);
    });
    states.push_back(state.value().with({{"current", formatNumbers(order.value_or(Numbers()))}}));
  }
  return states;
}

States RankingParser::parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const {
  return ranked({state, "state"}, texts, report);
}

States RankingParser::parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const {
  return ranked(stateFields(states, 2, kAnyCount).front(), texts, report);
}

State RankingParser::parseImproveAnswer(const State& state, const Texts& texts, Report& report) const {
  requireOneText(texts);
  return ranked({state, "state"}, texts, report).front();
}

}  // namespace thoughtgraph
