#include "one_step.h"

#include "../../src/core/limits.h"
#include "../../src/tasks/keyword_counting/parser.h"
#include "../../src/tasks/registry.h"
#include "spans.h"

namespace thoughtgraph::bridge {
namespace {

State checked(const Field& state) {
  state.requireWithinInputLimit();
  return state.object();
}

State stateAt(const Arguments& arguments, size_t index) { return checked(arguments(index, "state")); }

States statesAt(const Arguments& arguments, size_t index) {
  States states;
  for (const Field& state : arguments(index, "states").items()) states.push_back(checked(state));
  return states;
}

Value reported(const Texts& texts, const std::function<Value(const Texts&, Report&)>& parse) {
  Report report;
  const Value result = parse(texts, report);
  for (Note& note : report.notes) {
    if (note.span) note.span = inUtf16(*note.span, texts.at(note.textIndex.value_or(0)));
  }
  Value::Array answers;
  for (const auto& [index, span] : report.answers) {
    answers.push_back(Value::object({{"textIndex", index}, {"span", toValue(inUtf16(span, texts.at(index)))}}));
  }
  return Value::object({{"result", result}, {"notes", toValue(report.notes)}, {"answers", answers}});
}

}  // namespace

BoundPrompter::BoundPrompter(const std::string& task) : prompter_(builtInTask(task).makePrompter()) {}

Value BoundPrompter::generatePrompt(const Arguments& arguments) {
  const auto branches = static_cast<int>(arguments(0, "numBranches").integer(1, limits::kRequests));
  return prompter_->generatePrompt(branches, stateAt(arguments, 1));
}

Value BoundPrompter::aggregationPrompt(const Arguments& arguments) {
  return prompter_->aggregationPrompt(statesAt(arguments, 0));
}

Value BoundPrompter::improvePrompt(const Arguments& arguments) {
  return prompter_->improvePrompt(stateAt(arguments, 0));
}

Value BoundPrompter::validationPrompt(const Arguments& arguments) {
  return prompter_->validationPrompt(stateAt(arguments, 0));
}

Value BoundPrompter::scorePrompt(const Arguments& arguments) { return prompter_->scorePrompt(statesAt(arguments, 0)); }

BoundParser::BoundParser(const std::string& task, bool isStrict)
    : reading_(isStrict ? Reading::Strict : Reading::Tolerant), parser_(builtInTask(task).makeParser(reading_)) {}

Value BoundParser::parseGenerateAnswer(const Arguments& arguments) {
  return reported(arguments(1, "texts").texts(), [&](const Texts& texts, Report& report) {
    return parser_->parseGenerateAnswer(stateAt(arguments, 0), texts, report);
  });
}

Value BoundParser::parseAggregationAnswer(const Arguments& arguments) {
  return reported(arguments(1, "texts").texts(), [&](const Texts& texts, Report& report) {
    return parser_->parseAggregationAnswer(statesAt(arguments, 0), texts, report);
  });
}

Value BoundParser::parseImproveAnswer(const Arguments& arguments) {
  return reported(arguments(1, "texts").texts(), [&](const Texts& texts, Report& report) {
    return parser_->parseImproveAnswer(stateAt(arguments, 0), texts, report);
  });
}

Value BoundParser::parseValidationAnswer(const Arguments& arguments) {
  return reported(arguments(1, "texts").texts(), [&](const Texts& texts, Report& report) {
    return parser_->parseValidationAnswer(stateAt(arguments, 0), texts, report);
  });
}

Value BoundParser::parseScoreAnswer(const Arguments& arguments) {
  return reported(arguments(1, "texts").texts(), [&](const Texts& texts, Report& report) {
    return Value::arrayOf(parser_->parseScoreAnswer(statesAt(arguments, 0), texts, report));
  });
}

Value BoundParser::stripAnswerJson(const Arguments& arguments) {
  return reported({arguments(0, "text").text()}, [&](const Texts& texts, Report& report) {
    return KeywordCountingParser(reading_).stripAnswerJson(texts[0], report);
  });
}

}  // namespace thoughtgraph::bridge
