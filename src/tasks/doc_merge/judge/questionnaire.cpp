#include "questionnaire.h"

#include <algorithm>

#include "../../../core/json.h"
#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/unicode.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/letters.h"
#include "../../shared/step_reading.h"

namespace thoughtgraph::merging {
namespace {

/// The answers of a reply in lines such as "Case 2: same", as JSON; empty unless each line that has one agrees.
std::string answersInLines(std::string_view reply, const Value& schema) {
  const size_t thought = reply.rfind("</think>");
  Value answers = Value::object();
  for (const std::string_view line : split(reply.substr(thought == std::string_view::npos ? 0 : thought), '\n')) {
    const std::string lower = lowercase(line.substr(0, 60));
    std::string_view rest = lower;
    const auto skip = [&](std::string_view characters) {
      rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(characters)));
    };
    skip(" \t*-#");
    if (rest.starts_with("case") || rest.starts_with("statement")) skip("acemnst ");
    const std::string number(rest.substr(0, rest.find_first_not_of("0123456789")));
    skip("0123456789");
    skip(" *:.)-\"`");
    const Value word(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_")));
    const Value::Array& choices = schema["properties"][number]["enum"].items();
    // "Same subject, but …" is no answer.
    const std::string_view after = rest.substr(word.text().size());
    if (std::ranges::find(choices, word) == choices.end() ||
        (after.size() > 1 && after[0] == ' ' && isLetter(after[1])))
      continue;
    if (answers.has(number) && answers[number] != word) return "";
    answers = answers.with({{number, word}});
  }
  return answers.members().size() == schema["required"].items().size() ? toJson(answers) : "";
}

Found<Value> answersIn(std::string_view reply, const Value& schema) {
  Found<Value> found = readSchema(reply, schema);
  if (found.value || found.notes.empty() || found.notes.back().code == "truncated") return found;
  const std::string inLines = answersInLines(reply, schema);
  if (!inLines.empty()) return {parseJson(inLines), spanOf(trim(reply), reply)};
  found.notes.back().message +=
      " It needs a word for each of the " + std::to_string(schema["required"].items().size()) + " numbers, as in " +
      toJson(Value::object({{"1", schema["properties"]["1"]["enum"].items().at(0)}}), JsonStyle::Spaced) + ".";
  return found;
}

}  // namespace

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
  const auto found = readAfterEcho(reply, report, [&](std::string_view text) { return answersIn(text, reply.schema); });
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
