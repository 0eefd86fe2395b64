#include "task_parser.h"

#include "../../core/error.h"
#include "../../core/field.h"
#include "../../reading/strict.h"
#include "prompting.h"

namespace thoughtgraph {

void TaskParser::file(Notes notes, std::optional<Span> answer, size_t index, Report& report) {
  for (Note& note : notes) {
    note.textIndex = index;
    report.notes.push_back(std::move(note));
  }
  if (answer) report.answers.push_back({index, *answer});
}

void TaskParser::requireOneText(const Texts& texts) {
  if (texts.size() != 1) invalidArgument("texts must hold exactly 1 reply, not " + std::to_string(texts.size()));
}

std::optional<double> TaskParser::meanRating(const Texts& texts, std::string_view tag, Report& report) const {
  double sum = 0;
  double count = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    const auto rating = read(texts, i, report, [&](std::string_view reply) { return strict::rating(reply, tag); });
    if (!rating) continue;
    sum += *rating;
    ++count;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

bool TaskParser::parseValidationAnswer(const State& state, const Texts& texts, Report& report) const {
  Field(state, "state").object();
  int lead = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    const auto valid = read(texts, i, report, [&](std::string_view reply) { return strict::verdict(reply, "Valid"); });
    if (valid) lead += *valid ? 1 : -1;
  }
  return lead > 0;
}

std::vector<double> TaskParser::parseScoreAnswer(const States& states, const Texts& texts, Report& report) const {
  stateFields(states, 1, kAnyCount);
  std::vector<double> scores;
  scores.reserve(states.size());
  for (size_t i = 0; i < states.size(); ++i) {
    scores.push_back(meanRating(texts, scoreTag(i, states.size()), report).value_or(0));
  }
  return scores;
}

}  // namespace thoughtgraph
