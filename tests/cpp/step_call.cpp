#include "step_call.h"

#include "core/error.h"
#include "core/field.h"
#include "core/limits.h"
#include "tasks/keyword_counting/parser.h"

namespace thoughtgraph {
namespace {

Field argument(const Value::Array& arguments, size_t index, const char* name) {
  return {index < arguments.size() ? arguments[index] : Value(), name};
}

State stateAt(const Value::Array& arguments, size_t index) {
  const Field state = argument(arguments, index, "state");
  state.requireWithinInputLimit();
  return state.object();
}

States statesAt(const Value::Array& arguments, size_t index) {
  States states;
  for (const Field& state : argument(arguments, index, "states").items()) {
    state.requireWithinInputLimit();
    states.push_back(state.object());
  }
  return states;
}

}  // namespace

std::string callPrompter(const BuiltInTask& task, const std::string& method, const Value::Array& arguments) {
  const auto prompter = task.makePrompter();
  if (method == "generatePrompt") {
    const auto branches = static_cast<int>(argument(arguments, 0, "numBranches").integer(1, limits::kRequests));
    return prompter->generatePrompt(branches, stateAt(arguments, 1));
  }
  if (method == "aggregationPrompt") return prompter->aggregationPrompt(statesAt(arguments, 0));
  if (method == "improvePrompt") return prompter->improvePrompt(stateAt(arguments, 0));
  if (method == "validationPrompt") return prompter->validationPrompt(stateAt(arguments, 0));
  if (method == "scorePrompt") return prompter->scorePrompt(statesAt(arguments, 0));
  invalidArgument("A prompter has no method " + method);
}

Value callParser(const BuiltInTask& task, Reading reading, const std::string& method, const Value::Array& arguments,
                 Report& report) {
  if (method == "stripAnswerJson" && task.name == "keyword_counting") {
    return KeywordCountingParser(reading).stripAnswerJson(argument(arguments, 0, "text").text(), report);
  }
  const auto parser = task.makeParser(reading);
  const Texts texts = argument(arguments, 1, "texts").texts();
  if (method == "parseGenerateAnswer") return parser->parseGenerateAnswer(stateAt(arguments, 0), texts, report);
  if (method == "parseAggregationAnswer") return parser->parseAggregationAnswer(statesAt(arguments, 0), texts, report);
  if (method == "parseImproveAnswer") return parser->parseImproveAnswer(stateAt(arguments, 0), texts, report);
  if (method == "parseValidationAnswer") return parser->parseValidationAnswer(stateAt(arguments, 0), texts, report);
  if (method == "parseScoreAnswer")
    return Value::arrayOf(parser->parseScoreAnswer(statesAt(arguments, 0), texts, report));
  invalidArgument("A parser has no method " + method);
}

}  // namespace thoughtgraph
