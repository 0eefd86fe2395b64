#include "prompter.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/words.h"
#include "../shared/prompting.h"

namespace thoughtgraph {
namespace {

std::string subjectAndText(const Field& state, const Field& text) {
  return "Subject: " + inlined(state["subject"].orElse("countries").text()) + "\n" + tagged("Text", text.text());
}

std::string attemptCase(const Field& state) {
  const Field text = state["sub_text"].present() ? state["sub_text"] : state["original"];
  return subjectAndText(state, text) + "\nAttempt: " + inlined(answerOf(state));
}

/// "gotx" splits into sentences, "got8" into at most 8 paragraphs, and plain "got" into at most 4.
std::string splitPrompt(const Field& state) {
  const std::string text = state["original"].text();
  const std::string suffix = state["method"].text().substr(3);
  const auto sentences = static_cast<double>(std::max<size_t>(1, sentencesOf(text).size()));
  const bool bySentence = suffix == "x";
  const auto pieces =
      static_cast<size_t>(bySentence ? sentences : std::clamp(parseNumber(suffix).value_or(4), 1.0, sentences));
  return renderPrompt(bySentence ? "keyword_counting/split_sentences" : "keyword_counting/split_paragraphs",
                      {{"text", tagged("Text", text)}, {"pieces", std::to_string(pieces)}});
}

std::string correctCountsPrompt(const Field& state) {
  return renderPrompt("keyword_counting/correct", {{"case", attemptCase(state)}, {"feedback", feedbackLine(state)}});
}

}  // namespace

std::string KeywordCountingPrompter::generatePrompt(int /*numBranches*/, const State& state) const {
  const Field fields(state, "state");
  const Family family = familyOf(fields);
  if (family == Family::Got) {
    if (phaseOf(fields) == 0) return splitPrompt(fields);
    if (phaseOf(fields) == 2) return correctCountsPrompt(fields);
    return renderPrompt("keyword_counting/count", {{"input", subjectAndText(fields, fields["sub_text"])}});
  }
  if (family == Family::Tot && hasAnswer(fields)) return correctCountsPrompt(fields);
  return renderPrompt(family == Family::Io ? "keyword_counting/count" : "keyword_counting/count_in_steps",
                      {{"input", subjectAndText(fields, fields["original"])}});
}

std::string KeywordCountingPrompter::aggregationPrompt(const States& states) const {
  const std::vector<Field> fields = stateFields(states, 0, 2);
  const auto counts = [&](size_t i) { return i < fields.size() ? inlined(answerOf(fields[i])) : "{}"; };
  return renderPrompt("keyword_counting/add", {{"first", counts(0)}, {"second", counts(1)}});
}

std::string KeywordCountingPrompter::improvePrompt(const State& state) const {
  const Field fields(state, "state");
  if (!fields["aggr1"].present() && !fields["aggr2"].present()) return correctCountsPrompt(fields);
  return renderPrompt("keyword_counting/correct_sum", {{"first", inlined(fields["aggr1"].text())},
                                                       {"second", inlined(fields["aggr2"].text())},
                                                       {"attempt", inlined(answerOf(fields))},
                                                       {"feedback", feedbackLine(fields)}});
}

std::string KeywordCountingPrompter::validationPrompt(const State& state) const {
  return judgePrompt("keyword_counting/rule", state, attemptCase);
}

std::string KeywordCountingPrompter::scorePrompt(const States& states) const {
  return ratePrompt("keyword_counting/rule", states, attemptCase);
}

}  // namespace thoughtgraph
