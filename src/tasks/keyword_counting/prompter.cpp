#include "prompter.h"

#include "../../core/prompt.h"
#include "../shared/prompting.h"
#include "passages.h"

namespace thoughtgraph {
namespace {

std::string subjectAndText(const Field& state, const Field& text) {
  return "Subject: " + inlined(state["subject"].orElse("countries").text()) + "\n" + tagged("Text", text.text());
}

std::string attemptCase(const Field& state) {
  const Field text = state["sub_text"].present() ? state["sub_text"] : state["original"];
  return subjectAndText(state, text) + "\nAttempt: " + inlined(answerOf(state));
}

std::string splitPrompt(const Field& state) {
  const std::string text = state["original"].text();
  const bool bySentence = state["method"].text() == "gotx";
  const size_t pieces = pieceCount(state["method"].text(), text);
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
  if (state["method"].text() == "auto") {
    const Field text = fields["sub_text"].present() ? fields["sub_text"] : fields["original"];
    return renderPrompt("keyword_counting/list_terms", {{"input", subjectAndText(fields, text)}});
  }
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
