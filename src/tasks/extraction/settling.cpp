#include "settling.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../shared/step_reading.h"
#include "rows.h"

namespace thoughtgraph::extraction {
namespace {

/// The quote with the words around it.
std::string passageAround(Span quote, std::string_view text, size_t reach) {
  Span wide{quote.start - std::min(quote.start, reach), std::min(text.size(), quote.end + reach)};
  const auto isInWord = [&](size_t at) {
    return at > 0 && at < text.size() && (isAlphanumeric(text[at]) || (text[at] & 0xC0) == 0x80);
  };
  while (wide.start < quote.start && isInWord(wide.start)) ++wide.start;
  while (wide.end > quote.end && isInWord(wide.end)) --wide.end;
  return inlined(wide.of(text));
}

/// Each version as a prompt shows it. None if they do not fit in one.
Value::Array versionsInWords(const std::vector<Finding>& versions, std::string_view text, size_t tokens) {
  constexpr size_t kMostReach = 300;
  const size_t reach = std::min(kMostReach, tokens / versions.size());
  Value::Array all;
  size_t used = 0;
  for (const Finding& version : versions) {
    all.emplace_back(escapeTags(toJson(version.value)) +
                     ", from the passage: " + passageAround(version.quote, text, reach));
    used += estimateTokens(all.back().text());
    if (used > tokens) return {};
  }
  return all;
}

Selection disputes(const State& document, const Plan& plan) {
  const DocumentRows found(document, plan);
  Selection all;
  for (size_t row = 0; row < found.rows.size(); ++row) {
    for (const size_t field : plan.form.allFields()) {
      const std::vector<Finding>& values = found.rows[row].values[field];
      if (plan.form.fields[field].isList || values.size() < 2) continue;
      const Value versions = versionsInWords(values, plan.documents.text(found.document), plan.partTokens);
      for (size_t turn = 0; turn < 2 && !versions.items().empty(); ++turn)
        all.states.push_back(
            Value::object({{"row", row}, {"field", field}, {"versions", versions}, {"backwards", turn == 1}}));
    }
  }
  return all;
}

StepRequest request(const State& dispute, const Form& form) {
  static const Value schema =
      objectSchema({{"reason", Value::object({{"type", "string"}})}, {"choice", Value::object({{"type", "integer"}})}});
  std::vector<std::string> versions = Field(dispute, "state")["versions"].texts();
  if (dispute["backwards"].flag()) std::ranges::reverse(versions);
  for (size_t i = 0; i < versions.size(); ++i) versions[i] = "[" + std::to_string(i + 1) + "] " + versions[i];
  return {
      renderPrompt("extraction/choose", {{"each", form.each.empty() ? "" : ", which is about one " + form.each},
                                         {"field", form.fields[indexIn(dispute, "field", form.fields.size())].line()},
                                         {"versions", join(versions, "\n\n")},
                                         {"count", std::to_string(versions.size())}}),
      schema, true};
}

/// Gives the state `version`, an index into its versions, unless the judge chose none.
Value read(const State& dispute, const StepReply& reply, Report& report) {
  const size_t count = dispute["versions"].items().size();
  const Value choice = Value::object({{"type", "integer"}, {"minimum", 0}, {"maximum", count}});
  const Value lenient = objectSchema({{"choice", choice}}).without("additionalProperties");
  const auto given = readAfterEcho(reply, report, [&](std::string_view text) { return readSchema(text, lenient); });
  if (!given) return Value::array();
  const auto number = static_cast<size_t>((*given)["choice"].number());
  const Value version = number == 0 ? Value() : Value(dispute["backwards"].flag() ? count - number : number - 1);
  return Value::array({Value::object({{"version", version}})});
}

/// Takes the document, and then the replies, of which those to one dispute follow each other.
State settle(const States& states) {
  const auto choiceIn = [](const State& reply) { return reply.without("versions").without("backwards"); };
  Value::Array chosen;
  for (size_t i = 2; i < states.size(); ++i) {
    if (states[i].has("version") && choiceIn(states[i]) == choiceIn(states[i - 1]))
      chosen.push_back(choiceIn(states[i]));
  }
  return states.front().with({{"chosen", std::move(chosen)}});
}

}  // namespace

void addSettling(Task& task, const std::shared_ptr<const Plan>& plan) {
  task.selectors["disputes"] = [plan](const States& states) { return disputes(states.front(), *plan); };
  task.steps["choose"] = {[plan](const StepInput& input) { return request(input.states.front(), plan->form); },
                          [](const StepInput& input, const StepReply& reply, Report& report) {
                            return read(input.states.front(), reply, report);
                          }};
  task.selectors["settle"] = [](const States& states) { return Selection{{settle(states)}}; };
}

}  // namespace thoughtgraph::extraction
