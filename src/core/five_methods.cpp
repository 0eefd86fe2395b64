#include "five_methods.h"

#include "text.h"

namespace thoughtgraph {
namespace {

std::string promptFor(const Prompter& prompter, const StepInput& input) {
  switch (input.purpose) {
    case Purpose::Aggregate:
      return prompter.aggregationPrompt(input.states);
    case Purpose::Improve:
      return prompter.improvePrompt(input.states.front());
    case Purpose::Score:
      return prompter.scorePrompt(input.states);
    case Purpose::Validate:
      return prompter.validationPrompt(input.states.front());
    default:
      return prompter.generatePrompt(static_cast<int>(input.branches), input.states.front());
  }
}

Value parse(const Parser& parser, const StepInput& input, const Texts& texts, Report& report) {
  switch (input.purpose) {
    case Purpose::Aggregate:
      return parser.parseAggregationAnswer(input.states, texts, report);
    case Purpose::Improve:
      return States{parser.parseImproveAnswer(input.states.front(), texts, report)};
    case Purpose::Score:
      return Value::arrayOf(parser.parseScoreAnswer(input.states, texts, report));
    case Purpose::Validate:
      return parser.parseValidationAnswer(input.states.front(), texts, report);
    default:
      return parser.parseGenerateAnswer(input.states.front(), texts, report);
  }
}

}  // namespace

NamedStep stepOfFiveMethods(std::shared_ptr<const Prompter> prompter, const std::shared_ptr<const Parser>& parser) {
  NamedStep step;
  step.request = [prompter = std::move(prompter)](const StepInput& input) {
    return StepRequest{promptFor(*prompter, input)};
  };
  step.read = [parser](const StepInput& input, const StepReply& reply, Report& report) {
    Value value = parse(*parser, input, {reply.text}, report);
    if (input.purpose != Purpose::Validate) return value;
    return Value::object({{"verdict", value.flag() ? "yes" : "no"},
                          {"reason", report.reason ? std::string_view(*report.reason) : trim(reply.text)}});
  };
  step.readTogether = [parser](const StepInput& input, const Texts& texts) {
    Report unused;
    return parse(*parser, input, texts, unused);
  };
  return step;
}

}  // namespace thoughtgraph
