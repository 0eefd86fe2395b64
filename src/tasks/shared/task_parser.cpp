#include "task_parser.h"

#include "../../core/error.h"
#include "../../core/field.h"
#include "../../core/json.h"
#include "../../reading/readers.h"
#include "../../reading/strict/strict.h"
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

Value::Array TaskParser::echoesOf(const States& states, std::initializer_list<std::string_view> keys) {
  Value::Array echoes;
  for (const State& state : states) {
    for (const std::string_view key : keys) {
      const std::string& text = state[key].text();
      if (text.size() <= 2) continue;
      const auto numbers = parseNumbers(text);
      if (const auto value = numbers ? Value::arrayOf(*numbers) : tryParseJson(text)) echoes.push_back(*value);
    }
  }
  return echoes;
}

std::optional<double> TaskParser::meanRating(const Texts& texts, const std::vector<std::string>& labels,
                                             const std::vector<std::string>& rivals, Reading reading, Report& report) {
  double sum = 0;
  double count = 0;
  for (size_t i = 0; i < texts.size(); ++i) {
    const auto rating = read(texts, i, report, [&](std::string_view reply) {
      return reading == Reading::Strict ? strict::rating(reply, labels.front())
                                        : readRating(reply, labels, rivals.empty(), {}, rivals);
    });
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
    const auto valid = read(texts, i, report, [&](std::string_view reply) {
      return isStrict() ? strict::verdict(reply, "Valid") : readVerdict(reply, "Valid");
    });
    if (valid) lead += *valid ? 1 : -1;
  }
  if (texts.size() == 1) report.reason = reasonIn(texts[0]);
  return lead > 0;
}

std::vector<double> TaskParser::parseScoreAnswer(const States& states, const Texts& texts, Report& report) const {
  return ratingsIn(texts, stateFields(states, 1, kAnyCount).size(), reading_, report);
}

std::vector<double> TaskParser::ratingsIn(const Texts& texts, size_t count, Reading reading, Report& report) {
  std::vector<double> scores;
  scores.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    const bool alone = count == 1;
    const std::vector<std::string> labels{scoreTag(i, count), alone ? "Rating" : "Case " + std::to_string(i + 1)};
    const std::vector<std::string> rivals{scoreTag(i + 1, count), "Case " + std::to_string(i + 2)};
    scores.push_back(
        meanRating(texts, labels, alone ? std::vector<std::string>() : rivals, reading, report).value_or(0));
  }
  return scores;
}

}  // namespace thoughtgraph
