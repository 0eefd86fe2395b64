#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/sentences.h"
#include "countries.h"
#include "counts.h"
#include "grouping/controls.h"
#include "passages.h"
#include "task.h"

namespace thoughtgraph {
namespace {

TermFinder countryFinder(bool withSpellings) {
  auto names = split(kCountries, ',');
  for (const std::string_view country : split(withSpellings ? kCountrySpellings : "", ';')) {
    for (const std::string_view spelling : split(country, ',')) names.push_back(spelling);
  }
  return TermFinder({names.begin(), names.end()});
}

/// Of any other subject, it knows no terms.
Counts countriesIn(const std::string& text, std::string_view subject, bool withSpellings = false) {
  static const TermFinder names = countryFinder(false);
  static const TermFinder spellings = countryFinder(true);
  if (!contains(lowercase(subject), "countr")) return {};
  std::vector<Mentions> found = (withSpellings ? spellings : names).findIn(text);
  for (Mentions& country : found)
    std::erase_if(country.places, [&](const Span& place) { return isLower(text[place.start]); });
  std::map<size_t, Mentions> byFirstPlace;
  for (Mentions& country : found) {
    if (!country.places.empty()) byFirstPlace[country.places.front().start] = country;
  }
  Counts counts;
  for (const auto& [start, country] : byFirstPlace)
    counts.add(country.term, static_cast<double>(country.places.size()));
  return counts;
}

Counts countriesIn(const Simulation& model) { return countriesIn(model.tag("Text"), model.line("Subject")); }

/// The counts with its mistakes: one too many, or one too few.
Value miscounted(Simulation& model, const Counts& counts, size_t items) {
  Value::Object entries = counts.toValue().members();
  for (size_t left = model.mistakes(items); left > 0 && !entries.empty(); --left) {
    Value& count = entries[model.random.below(entries.size())].second;
    count = count.number() + (model.random.chance(0.5) ? 1 : -1);
  }
  std::erase_if(entries, [](const Value::Member& entry) { return entry.second.number() <= 0; });
  return entries;
}

std::string splitText(Simulation& model, const std::string& noun) {
  const std::string text = model.tag("Text");
  const auto count = static_cast<size_t>(std::clamp(parseNumber(model.line("Pieces")).value_or(1), 1.0, 1e9));
  std::vector<std::string_view> passages = passagesOf(text, count);
  if (model.mistakes(sentencesOf(text).size()) > 0) {
    std::string_view& cut = passages[model.random.below(passages.size())];
    cut = cut.substr(0, std::min(cut.rfind(' ', cut.size() / 2), cut.size()));
  }
  Value::Object parts;
  for (const std::string_view passage : passages)
    parts.emplace_back(noun + " " + std::to_string(parts.size() + 1), escapeTags(passage));
  return toJson(parts, JsonStyle::Spaced);
}

/// It knows some countries and the controls, and takes any other term for a thing of its own.
std::string usualNameOf(const std::string& term) {
  for (const std::string_view country : split(kCountrySpellings, ';')) {
    const auto spellings = split(country, ',');
    if (std::ranges::find(spellings, term) != spellings.end()) return std::string(spellings.front());
  }
  for (const counting::Control& control : counting::kControls) {
    if (term == control.synonym.term) return control.name.term;
  }
  return term;
}

/// The usual name of the term that each line has in its first quotation marks.
std::vector<std::string> usualNamesIn(std::string_view lines) {
  std::vector<std::string> names;
  for (std::string_view line : split(lines, '\n')) {
    line.remove_prefix(std::min(line.find('"'), line.size()));
    size_t end = 1;
    while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
    names.push_back(usualNameOf(tryParseJson(line.substr(0, end + 1)).value_or(Value()).text()));
  }
  return names;
}

/// A mistake is to give one question the answer of another.
std::string numberedAnswers(Simulation& model, std::vector<std::string> answers) {
  for (size_t left = model.mistakes(answers.size()); left > 0; --left) {
    const size_t wrong = model.random.below(answers.size());
    answers[wrong] = answers[model.random.below(answers.size())];
  }
  Value::Object reply;
  for (const std::string& answer : answers) reply.emplace_back(std::to_string(reply.size() + 1), answer);
  return toJson(reply, JsonStyle::Spaced);
}

std::optional<std::string> simulateGrouping(Simulation& model) {
  if (const auto blanks = model.blanksOf("keyword_counting/name_things"))
    return numberedAnswers(model, usualNamesIn(blanks->at(1)));
  const auto blanks = model.blanksOf("keyword_counting/same_thing");
  if (!blanks) return std::nullopt;
  const std::vector<std::string> names = usualNamesIn(blanks->at(0));
  std::vector<std::string> verdicts;
  for (size_t i = 1; i < names.size(); i += 2) verdicts.emplace_back(names[i - 1] == names[i] ? "same" : "different");
  return numberedAnswers(model, verdicts);
}

}  // namespace

std::optional<std::string> simulateKeywordCounting(Simulation& model) {
  const auto forGroups = model.blanksOf("keyword_counting/name_spellings");
  if (const auto blanks = forGroups ? forGroups : model.blanksOf("keyword_counting/name_terms")) {
    const std::string text = unescapeTags(blanks->at(0));
    const Value counts =
        miscounted(model, countriesIn(text, blanks->at(1), forGroups.has_value()), sentencesOf(text).size());
    return toJson(Value::arrayOf(Counts(toJson(counts)).terms()), JsonStyle::Spaced);
  }
  if (auto reply = simulateGrouping(model)) return reply;
  const auto count = [&] { return miscounted(model, countriesIn(model), sentencesOf(model.tag("Text")).size()); };
  if (model.asks("keyword_counting/count")) return toJson(count(), JsonStyle::Spaced);
  if (model.asks("keyword_counting/count_in_steps") || model.asks("keyword_counting/correct")) {
    return "Output: " + toJson(count(), JsonStyle::Spaced);
  }
  if (model.asks("keyword_counting/list_terms"))
    return toJson(Value::arrayOf(Counts(toJson(count())).terms()), JsonStyle::Spaced);
  if (model.asks("keyword_counting/add") || model.asks("keyword_counting/correct_sum")) {
    Counts sum(model.line("First"));
    sum.add(Counts(model.line("Second")));
    return toJson(miscounted(model, sum, sum.terms().size()), JsonStyle::Spaced);
  }
  if (model.asks("keyword_counting/split_paragraphs")) return splitText(model, "Paragraph");
  if (model.asks("keyword_counting/split_sentences")) return splitText(model, "Sentence");
  return model.judge("keyword_counting/rule", [](Simulation& one) {
    return static_cast<size_t>(std::min(10.0, Counts(one.line("Attempt")).distanceTo(countriesIn(one))));
  });
}

}  // namespace thoughtgraph
