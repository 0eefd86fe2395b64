// The simulated model takes a field's value from the words after its name: "The tenant is Marlow Bakery".
#include <algorithm>
#include <cmath>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/sentences.h"
#include "amounts.h"
#include "dates.h"
#include "support.h"
#include "task.h"

namespace thoughtgraph {
namespace {

using namespace extraction;
using Kind = FormField::Kind;

constexpr size_t npos = std::string_view::npos;

/// The JSON strings in a stretch of a prompt.
Value::Array stringsIn(std::string_view text) {
  Value::Array strings;
  for (size_t start = 0; (start = text.find('"', start)) != npos;) {
    size_t end = start + 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    strings.push_back(tryParseJson(text.substr(start, end + 1 - start)).value_or(""));
    start = end + 1;
  }
  return strings;
}

/// Undoes FormField::line.
FormField fieldIn(const std::string& line) {
  const Value::Array strings = stringsIn(line);
  if (strings.empty()) throw PromptLacks{"a list of fields"};
  FormField field{strings.front().text()};
  std::string_view kind = std::string_view(line).substr(std::min(line.size(), line.find("\" (")));
  kind = kind.substr(0, kind.find("): "));
  field.isList = contains(kind, "(a list");
  if (contains(kind, "one of ")) field.choices = stringsIn(kind.substr(1));
  field.kind = !field.choices.empty()            ? Kind::Choice
               : contains(kind, " number")       ? Kind::Number
               : contains(kind, "a date")        ? Kind::Date
               : contains(kind, "true or false") ? Kind::Boolean
                                                 : Kind::Text;
  return field;
}

/// Where the words end in the lower-case text, if they start a word there.
size_t endOfWords(const std::string& text, const std::string& words) {
  for (size_t at = 0; !words.empty() && (at = text.find(words, at)) != npos; ++at) {
    if (at == 0 || !isAlphanumeric(text[at - 1])) return at + words.size();
  }
  return npos;
}

/// "start_date" and "startDate" as "start date".
std::string inWords(std::string_view name) {
  std::string words;
  for (size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && isUpper(name[at]) && isLower(name[at - 1])) words += ' ';
    words += name[at] == '_' ? ' ' : toLower(name[at]);
  }
  return words;
}

Value textAfterLink(std::string_view rest) {
  for (const std::string_view link : {":", "：", " is ", " was ", " are "}) {
    if (!rest.starts_with(link)) continue;
    rest = trim(rest.substr(link.size()));
    rest = rest.substr(0, std::min({rest.find(", "), rest.find(';'), rest.find("。")}));
    if (rest.ends_with('.')) rest.remove_suffix(1);
    return rest.empty() ? Value() : Value(rest);
  }
  return {};
}

Value valueIn(std::string_view rest, const FormField& field) {
  const std::string lower = lowercase(rest);
  if (field.kind == Kind::Text) return textAfterLink(rest);
  if (field.kind == Kind::Boolean) return endOfWords(lower, "no") == npos && endOfWords(lower, "false") == npos;
  for (const Value& choice : field.choices) {
    if (endOfWords(lower, lowercase(choice.text())) != npos) return choice;
  }
  const Span all{0, rest.size()};
  for (const prose::Figure& figure : ValueChecker(rest, {all}).figuresIn(all)) {
    if (const std::string date = isoDateOf(figure); field.kind == Kind::Date && !date.empty()) return date;
    const auto amount = amountOf(figure, rest);
    // Scaling in floating point leaves 86.50000000000001.
    if (field.kind == Kind::Number && amount && !figure.isLoose) return std::round(*amount * 1e6) / 1e6;
  }
  return {};
}

/// Its mistake is to make a quote up. A sentence that `namesThing` needs no field's name before a figure.
Value filled(const std::vector<FormField>& fields, const std::vector<std::string_view>& sentences, bool namesThing,
             Simulation& model) {
  std::vector<std::string> lower;
  lower.reserve(sentences.size());
  for (const std::string_view sentence : sentences) lower.push_back(lowercase(sentence));
  Value::Object row;
  for (const FormField& field : fields) {
    const std::string name = inWords(field.name);
    Value::Array entries;
    for (size_t i = 0; i < sentences.size() && (field.isList || entries.empty()); ++i) {
      const size_t end = std::min(endOfWords(lower[i], name), endOfWords(lower[i], lowercase(field.name)));
      if (end == npos && (!namesThing || field.kind == Kind::Boolean)) continue;
      const Value value = valueIn(sentences[i].substr(end == npos ? 0 : end), field);
      if (value.isNull()) continue;
      const std::string_view quote = model.mistakes(1) > 0 ? "words that the simulated model made up" : sentences[i];
      entries.push_back(Value::object({{"quote", quote}, {"value", value}}));
    }
    row.emplace_back(field.name, field.isList ? Value(entries) : entries.empty() ? Value() : entries.front());
  }
  return row;
}

}  // namespace

std::optional<std::string> simulateExtraction(Simulation& model) {
  if (model.asks("extraction/choose")) return R"({"reason": "A simulated model cannot tell.", "choice": 0})";
  const auto blanks = model.blanksOf("extraction/read");
  if (!blanks) return std::nullopt;
  const std::string text = unescapeTags((*blanks)[1]);
  std::vector<FormField> fields;
  for (const std::string_view line : split((*blanks)[2], '\n')) fields.push_back(fieldIn(unescapeTags(line)));
  std::vector<std::string_view> sentences;
  for (const Span& sentence : sentencesOf(text)) sentences.push_back(sentence.of(text));

  const auto each = Simulation((*blanks)[3], model.random, 0).blanksOf("extraction/each");
  if (!each) return toJson(filled(fields, sentences, false, model), JsonStyle::Spaced);
  Value::Array rows;
  for (const std::string_view sentence : sentences) {
    if (endOfWords(lowercase(sentence), lowercase(each->front())) == npos) continue;
    const Value row = filled(fields, {sentence}, true, model);
    const auto isFilled = [](const Value::Member& cell) {
      return cell.second.isObject() || !cell.second.items().empty();
    };
    if (std::ranges::any_of(row.members(), isFilled))
      rows.push_back(Value::object({{"quote", sentence}, {"fields", row}}));
  }
  return toJson(Value::object({{"rows", std::move(rows)}}), JsonStyle::Spaced);
}

}  // namespace thoughtgraph
