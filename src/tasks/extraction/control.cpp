#include "control.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../shared/model_test.h"
#include "asking.h"

namespace thoughtgraph::extraction {
namespace {

constexpr std::string_view kCarrier = "brightwater";

const Form& sampleForm() {
  static const Form form({parseJson(R"({"schema": {"properties": {"carrier": {"type": "string"}}}})"), "sample"});
  return form;
}

Shown sampleText() {
  const std::string_view text = promptWording("extraction/sample");
  return {text, {0, text.size()}};
}

/// Whether some text was read, and no reading had a thing or a value that code could confirm.
bool hasFoundNothing(const States& documents) {
  bool hasRead = false;
  for (const State& document : documents) {
    for (const State& part : document["parts"].items()) {
      for (const Value& reading : part["readings"].items()) {
        hasRead = true;
        for (const Value& thing : reading["found"].items()) {
          if (thing.has("at") || !thing["values"].items().empty()) return false;
        }
      }
    }
  }
  return hasRead;
}

Value read(const StepInput& /*input*/, const StepReply& reply, Report& report) {
  const auto things = readThings(reply, sampleForm(), {0}, sampleText(), report);
  if (!things) return Value::array();
  const auto isRight = [](const Finding& finding) { return contains(lowercase(finding.value.text()), kCarrier); };
  return Value::array({Value::object({{"passed", std::ranges::any_of(things->front().findings, isRight)}})});
}

}  // namespace

void addControl(Task& task) {
  task.selectors["sample"] = [](const States& documents) {
    return hasFoundNothing(documents) ? Selection{{modelTest()}} : Selection();
  };
  task.steps["test"] = {[](const StepInput&) { return readingRequest(sampleForm(), {0}, sampleText(), ""); }, read};
}

}  // namespace thoughtgraph::extraction
