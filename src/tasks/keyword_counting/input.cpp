#include "input.h"

#include "../../core/text.h"
#include "../../text/utf16_offsets.h"

namespace thoughtgraph {
namespace {

Value placesOf(const std::vector<Mentions>& found, std::vector<Span> Mentions::* which, const Utf16Offsets& offsets) {
  Value::Object byTerm;
  for (const Mentions& mentions : found) {
    Value::Array places;
    for (const Span& place : mentions.*which) places.push_back(toValue(offsets(place)));
    if (!places.empty()) byTerm.emplace_back(mentions.term, std::move(places));
  }
  return byTerm;
}

/// An answer has only terms that occur, and programs rely on that, so a count of zero goes in the evidence.
void reportAbsent(const std::vector<Mentions>& keywords, Conclusion& conclusion) {
  Value::Array absent;
  std::vector<std::string> quoted;
  for (const Mentions& keyword : keywords) {
    if (!keyword.places.empty()) continue;
    absent.emplace_back(keyword.term);
    quoted.push_back("\"" + excerpt(keyword.term) + "\"");
  }
  if (absent.empty()) return;
  conclusion.evidence = conclusion.evidence.with({{"absent", std::move(absent)}});
  conclusion.notes.push_back({"term_absent", "Known terms with a count of 0: " + listed(quoted, 50) + "."});
}

}  // namespace

CountingInput::CountingInput(const Field& input)
    : text(input["text"].value()),
      subject(input["subject"].orElse("countries").text()),
      hasSubject(input["subject"].present()),
      group(input["group"].orElse(false).flag()) {
  input["text"].text();
  if (trim(subject).empty()) input["subject"].expected("what to count, such as \"drug names\"");
  if (input["matchCase"].present()) matchCase = input["matchCase"].flag() ? MatchCase::Always : MatchCase::Never;
  if (!input["keywords"].present()) return;
  for (const Field& keyword : input["keywords"].items()) {
    if (trim(keyword.text()).empty() || keyword.text().size() > TermFinder::kLongestTerm)
      keyword.expected("a term of 1 to 200 bytes");
  }
  keywords.emplace(input["keywords"].texts(), matchCase);
}

std::vector<Mentions> CountingInput::find(const std::vector<std::string>& terms) const {
  return keywords ? keywords->findIn(text.text()) : TermFinder(terms, matchCase).findIn(text.text());
}

Conclusion CountingInput::conclude(const std::vector<Mentions>& found, const std::vector<Mentions>& rows) const {
  const Utf16Offsets offsets(text.text());
  Conclusion conclusion{countsOf(rows), Value::object({{"positions", placesOf(rows, &Mentions::places, offsets)}})};
  if (keywords) reportAbsent(rows, conclusion);
  std::vector<std::string> leftOut;
  for (const auto& [term, places, otherCase] : found) {
    if (otherCase.empty()) continue;
    leftOut.push_back(counted(otherCase.size(), "mention") + " of \"" + excerpt(term) + "\" such as \"" +
                      excerpt(otherCase.front().of(text.text())) + "\"");
  }
  if (leftOut.empty()) return conclusion;
  conclusion.evidence = conclusion.evidence.with({{"otherCase", placesOf(found, &Mentions::otherCase, offsets)}});
  conclusion.notes.insert(conclusion.notes.begin(), {"other_case", "Left out for their case: " + listed(leftOut) +
                                                                       ". To count them, set matchCase to false."});
  return conclusion;
}

Verdict CountingInput::isGrounded(const std::vector<std::string>& terms) const {
  const bool anyFound =
      terms.empty() || !countsOf(TermFinder(terms, MatchCase::Never).findIn(text.text())).members().empty();
  return verdictOn(anyFound ? "" : "The text names none of " + listed(terms, 5) + ".");
}

Value countsOf(const std::vector<Mentions>& found) {
  Value::Object counts;
  for (const Mentions& mentions : found) {
    if (!mentions.places.empty()) counts.emplace_back(mentions.term, mentions.places.size());
  }
  return counts;
}

Notes notesOnAbsent(const std::vector<Mentions>& found) {
  std::vector<std::string> absent;
  for (const auto& [term, places, otherCase] : found) {
    if (places.empty() && otherCase.empty() && !term.empty()) absent.push_back("\"" + excerpt(term) + "\"");
  }
  if (absent.empty()) return {};
  return {{"term_dropped",
           "The model named terms that do not stand in the text by themselves: " + listed(absent, 50) + "."}};
}

std::vector<std::string> termsIn(const Value& list) {
  std::vector<std::string> terms;
  for (const Value& term : list.items()) terms.push_back(term.text());
  return terms;
}

}  // namespace thoughtgraph
