// A request's state has its `question` and its `cases`: each a `text` with its `key`, or a control.
#include "doubts.h"

#include <algorithm>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../text/sentences.h"
#include "questionnaire.h"

namespace thoughtgraph::merging {
namespace {

constexpr size_t kMostCases = 16;

Value control(std::string_view text, const char* right) {
  return Value::object({{"text", text}, {"right", Value::array({right})}});
}

/// What a statement is held against.
std::string textFor(Question question, const State& state, const Excerpts& excerpts) {
  if (question == Question::IsStated) return state["current"].text();
  return join(Field(excerpts.texts(), "excerpts").texts(), "\n\n");
}

/// The same for the prompt. A source's name may be all that says who "I" is.
std::string shownFor(Question question, const State& state, const Excerpts& excerpts) {
  if (question == Question::IsStated) return state["current"].text();
  std::vector<std::string> texts = Field(excerpts.texts(), "excerpts").texts();
  for (size_t i = 0; i < texts.size(); ++i) texts[i].insert(0, "From " + excerpts.names()[i] + ":\n");
  return join(texts, "\n\n");
}

/// Sentences of the text itself, and others of its sentences with one thing changed.
Value::Array controlsOnStatements(const std::string& text, Random& random) {
  constexpr size_t kMostWhole = 400;
  constexpr size_t kEach = 2;
  const std::vector<Span> spans = unwrappedSentencesOf(text, kMostWhole, kNone);
  std::vector<std::string> sentences;
  for (const Span& span : spans) {
    const std::string_view sentence =
        span.of(text).substr(std::min(span.size(), span.of(text).find_first_not_of("-* ")));
    if (suitsAControl(sentence)) sentences.push_back(singleLine(sentence));
  }
  random.shuffle(sentences);
  Value::Array controls;
  const std::string flat = singleLine(text);
  for (size_t i = 0; i < sentences.size() && controls.size() < kEach; ++i) {
    const auto changed = prose::withMeaningChanged(sentences[i], random);
    if (changed && !contains(flat, *changed)) controls.push_back(control(*changed, "no"));
  }
  const std::vector<std::string_view> spare = spareSentences();
  for (size_t i = random.below(spare.size()); controls.size() < kEach; ++i)
    controls.push_back(control(spare[i % spare.size()], "no"));
  for (size_t i = 1; i <= std::min(kEach, sentences.size()); ++i)
    controls.push_back(control(sentences[sentences.size() - i], "yes"));
  if (sentences.empty() && !spans.empty()) controls.push_back(control(singleLine(spans[0].of(text)), "yes"));
  return controls;
}

/// Code cannot know what the user's instruction asks, so controls have instructions of their own.
Value::Array controlsOnOmissions(const Value& passage, Random& random) {
  const std::vector<std::string_view> spare = spareSentences();
  const size_t first = random.below(spare.size());
  // Each spare sentence has its subject among its first words.
  const auto about = [&](size_t i) {
    const std::vector<std::string_view> words = split(spare[i % spare.size()], ' ');
    return "Leave out everything about " + lowercase(words[words[0] == "The" || words[0] == "A" ? 1 : 0]) + ".";
  };
  return {control(spare[first], "yes").with({{"instruction", about(first)}}),
          control(passage.text(), "no").with({{"instruction", about(first + 1)}}),
          control(spare[(first + 2) % spare.size()], "no")
              .with({{"instruction", "Use plain words, and keep every fact."}})};
}

Selection questionsOn(const State& state, const Assessment& assessment) {
  const std::vector<Assessment::Asked> open = assessment.openQuestions();
  Selection requests;
  for (const Question question : {Question::IsStated, Question::IsSupported, Question::IsLeftOut}) {
    const std::string text = textFor(question, state, assessment.draft().excerpts);
    // A draft with nothing in it states nothing.
    if (text.empty() && question == Question::IsStated) continue;
    Value::Array cases;
    const auto close = [&] {
      if (cases.empty()) return;
      Random random(requests.states.size());
      random.mix(text);
      const Value::Array controls = question == Question::IsLeftOut ? controlsOnOmissions(cases[0]["text"], random)
                                                                    : controlsOnStatements(text, random);
      requests.states.push_back(state.with({{"question", static_cast<size_t>(question)},
                                            {"cases", withControls(std::exchange(cases, {}), controls, random)}}));
    };
    for (const Assessment::Asked& asked : open) {
      if (asked.question == question) cases.push_back(Value::object({{"text", asked.text}, {"key", asked.key()}}));
      if (cases.size() == kMostCases) close();
    }
    close();
  }
  return requests;
}

StepRequest requestFor(const State& state, const Excerpts& excerpts, const std::string& instruction) {
  const auto question = static_cast<Question>(indexIn(state, "question", static_cast<size_t>(Question::IsLeftOut) + 1));
  const bool isOnOmissions = question == Question::IsLeftOut;
  std::vector<std::string> cases;
  for (const Value& each : state["cases"].items()) {
    const std::string number = std::to_string(cases.size() + 1);
    const std::string text = inlined(each["text"].text());
    const std::string given = inlined(each.has("instruction") ? each["instruction"].text() : instruction);
    cases.push_back(isOnOmissions ? join({"Case " + number, "Instruction: " + given, "Passage: " + text}, "\n")
                                  : join({"Statement " + number, text}, ": "));
  }
  Blanks blanks{{"cases", join(cases, isOnOmissions ? "\n\n" : "\n")}, {"count", std::to_string(cases.size())}};
  if (!isOnOmissions) blanks.emplace_back("text", tagged("S", shownFor(question, state, excerpts)));
  return questionnaire(renderPrompt(isOnOmissions ? "doc_merge/left_out" : "doc_merge/stated", blanks), cases.size(),
                       {"yes", "no"});
}

/// The first state is the draft's.
Selection verdictsOn(const States& states) {
  Value::Array yes;
  Value::Array no;
  bool hasFailed = false;
  for (size_t i = 1; i < states.size(); ++i) {
    const Value& cases = states[i]["cases"];
    if (!passesControls(cases, states[i]["answers"])) {
      hasFailed = true;
      continue;
    }
    for (size_t k = 0; k < cases.items().size(); ++k) {
      if (cases.items()[k].has("key"))
        (states[i]["answers"].items()[k].text() == "yes" ? yes : no).push_back(cases.items()[k]["key"]);
    }
  }
  return {{states.front().with(
      {{"judged", true}, {"judgeFailed", hasFailed}, {"yes", std::move(yes)}, {"no", std::move(no)}})}};
}

}  // namespace

void addJudgeOfDoubts(Task& task, const Assess& assess, const ExcerptsOf& excerptsOf, const std::string& instruction) {
  task.checks["judged"] = [assess](const States& states) {
    const size_t open = states.front().has("judged") ? 0 : assess(states.front()).openQuestions().size();
    return verdictOn(open == 0 ? "" : "Code leaves " + counted(open, "question") + " to a judge.");
  };
  task.selectors["questions"] = [assess](const States& states) {
    return questionsOn(states.front(), assess(states.front()));
  };
  task.selectors["verdicts"] = verdictsOn;
  task.steps["answer"] = {
      [excerptsOf, instruction](const StepInput& input) {
        return requestFor(input.states.front(), excerptsOf(input.states.front()), instruction);
      },
      [](const StepInput& /*input*/, const StepReply& reply, Report& report) { return readAnswers(reply, report); }};
}

}  // namespace thoughtgraph::merging
