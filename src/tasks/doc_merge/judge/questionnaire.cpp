#include "questionnaire.h"

#include <algorithm>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/unicode.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/letters.h"
#include "../../shared/step_reading.h"

namespace thoughtgraph::merging {

StepRequest questionnaire(std::string prompt, size_t cases, const Choices& choices) {
  const Value choice = Value::object({{"type", "string"}, {"enum", Value::arrayOf(choices)}});
  Value::Object properties;
  Value::Array numbers;
  for (size_t i = 1; i <= cases; ++i) {
    properties.emplace_back(std::to_string(i), choice);
    numbers.emplace_back(std::to_string(i));
  }
  return {std::move(prompt),
          Value::object({{"type", "object"},
                         {"properties", std::move(properties)},
                         {"required", std::move(numbers)},
                         {"additionalProperties", false}}),
          true};
}

Value readAnswers(const StepReply& reply, Report& report) {
  const auto found =
      readAfterEcho(reply, report, [&](std::string_view text) { return readSchema(text, reply.schema); });
  if (!found) return Value::array();
  Value::Array answers;
  for (const Value& number : reply.schema["required"].items()) answers.push_back((*found)[number.text()]);
  return Value::array({Value::object({{"answers", std::move(answers)}})});
}

bool passesControls(const Value& cases, const Value& answers) {
  return std::ranges::equal(cases.items(), answers.items(), [](const Value& each, const Value& answer) {
    const Value::Array& right = each["right"].items();
    return !each.has("right") || std::ranges::find(right, answer) != right.end();
  });
}

Value::Array withControls(Value::Array cases, const Value::Array& controls, Random& random) {
  for (const Value& control : controls)
    cases.insert(cases.begin() + static_cast<ptrdiff_t>(random.below(cases.size() + 1)), control);
  return cases;
}

bool suitsAControl(std::string_view sentence) {
  constexpr size_t kShortest = 30;
  constexpr size_t kLongest = 240;
  if (sentence.size() < kShortest || sentence.size() > kLongest || sentence.ends_with(';')) return false;
  const char32_t first = characterAt(sentence, 0).code;
  return isWordCharacter(first) && !isSmallLetter(first) && !isDigit(sentence[0]) && blocks::endsSentence(sentence) &&
         sentence.find_first_of("[]|<>") == std::string_view::npos;
}

std::vector<std::string_view> spareSentences() { return split(promptWording("doc_merge/spare_sentences"), '\n'); }

}  // namespace thoughtgraph::merging
