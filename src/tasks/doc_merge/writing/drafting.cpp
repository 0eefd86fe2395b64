#include "drafting.h"

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../reading/strict/strict.h"
#include "../../shared/prompting.h"
#include "../../shared/step_reading.h"
#include "../alignment/fingerprints.h"
#include "../judge/doubts.h"
#include "../parts.h"
#include "markers.h"

namespace thoughtgraph::merging {
namespace {

StepRequest requestFor(const char* wording, const State& state, const Plan& plan) {
  const Sources& sources = plan.sources();
  const Excerpts excerpts = plan.excerptsOf(state);
  const std::string shown =
      sourceBlocks({sources.kind, "kind"}, Field(excerpts.texts(), "excerpts").texts(), excerpts.names());
  const std::string headings = plan.headingsOf(state);
  std::string feedback = feedbackLine({state, "state"});
  if (const double stalls = state["stalls"].number(); stalls > 0)
    feedback += renderPrompt("doc_merge/stalled", {{"count", std::to_string(static_cast<size_t>(stalls))}}) + "\n";
  const std::string instruction =
      sources.instruction.empty()
          ? ""
          : renderPrompt("doc_merge/instruction", {{"instruction", inlined(sources.instruction)}}) + "\n\n";
  return {
      renderPrompt(wording, {{"instruction", instruction},
                             {"scope", scopeLine(!plan.isWhole()) +
                                           (headings.empty() ? "" : "They stand under: " + inlined(headings) + "\n")},
                             {"sources", shown},
                             {"case", shown + "\n\n" + tagged("S", state["current"].text())},
                             {"feedback", feedback}})};
}

/// Code sets the heading or the table's header that a section stands under, so a model's copy of it goes.
std::string_view withoutRepeated(std::string_view parent, std::string_view draft) {
  const auto keyOfLine = [](std::string_view line) {
    return keyOf(line.substr(std::min(line.size(), line.find_first_not_of("# "))), true);
  };
  for (const std::string_view line : split(parent, '\n')) {
    const size_t end = draft.find('\n');
    const std::string_view first = draft.substr(0, end);
    const bool isRule = first.find_first_not_of("|-: \r") == std::string_view::npos && contains(line, "--");
    if (end == std::string_view::npos || (!isRule && keyOfLine(first) != keyOfLine(line))) break;
    draft = trim(draft.substr(end));
  }
  return draft;
}

Value readDraft(const State& state, const StepReply& reply, Report& report, const Plan& plan, Reading reading) {
  const Excerpts excerpts = plan.excerptsOf(state);
  const std::string shown = join(Field(excerpts.texts(), "excerpts").texts(), "\n") + "\n";
  const auto merged = readAfterEcho(reply, report, [&](std::string_view text) {
    return (reading == Reading::Strict ? strict::taggedText(text, "Merged") : readTagged(text, "Merged", shown))
        .map([](std::string& found) { return Value(std::move(found)); });
  });
  if (!merged) return Value::array();
  const bool isLeftOut = !plan.sources().instruction.empty() && trim(merged->text()) == "NOTHING";
  const std::string_view text = isLeftOut ? "" : withoutRepeated(plan.parentOf(state), merged->text());
  Value draft = Value::object({{"current", withTidyMarkers(text, excerpts, plan.sources())}});
  if (isLeftOut || state.has("isLeftOut")) draft = draft.with({{"isLeftOut", isLeftOut}});
  // The verdicts on the last draft say nothing of another.
  if (state.has("judged") && draft["current"] != state["current"])
    draft = draft.with({{"judged", {}}, {"judgeFailed", {}}, {"yes", {}}, {"no", {}}});
  return Value::array({draft});
}

/// Picks the better of a draft and its correction. A draft that stays counts one more in `stalls`, so that the next
/// prompt differs from the last.
Selection better(const States& states, const Assess& assess) {
  const State& draft = states.front();
  if (states.size() > 1 && assess(states.back()).weight() < assess(draft).weight()) return {{states.back()}};
  return {{draft.with({{"stalls", draft["stalls"].number() + 1}})}};
}

/// Goes round once if there is anything to ask.
void addJudging(Shapes& graph) {
  Shapes asking;
  asking.add("questions", "selector", {{"by", "questions"}})
      .add("answer", "generate", {{"step", "answer"}, {"optional", true}})
      .add("verdicts", "selector", {{"by", "verdicts"}, {"after", Value::array({"input", "answer"})}});
  graph.add("judge", "repeat", {{"until", "judged"}, {"times", 1}, {"graph", asking.build()}});
}

}  // namespace

void addDrafting(Task& task, const std::shared_ptr<const Plan>& plan, const Problem& problem, const Assess& assess) {
  const ExcerptsOf excerptsOf = [plan](const State& state) { return plan->excerptsOf(state); };
  const auto stepFor = [&](const char* wording) {
    return NamedStep{
        [plan, wording](const StepInput& input) { return requestFor(wording, input.states.front(), *plan); },
        [plan, reading = problem.reading](const StepInput& input, const StepReply& reply, Report& report) {
          return readDraft(input.states.front(), reply, report, *plan, reading);
        }};
  };
  task.steps["merge"] = stepFor("doc_merge/merge_section");
  task.steps["repair"] = stepFor("doc_merge/repair_section");
  task.selectors["better"] = [assess](const States& states) { return better(states, assess); };
  addDraftChecks(task, Room(problem), excerptsOf, assess);
  addJudgeOfDoubts(task, assess, excerptsOf, plan->sources().instruction);
}

Shapes draftingGraph(size_t tries) {
  Shapes correction;
  correction.add("correct", "improve", {{"step", "repair"}, {"check", "fits"}, {"optional", true}});
  addJudging(correction);
  correction
      .add("correct_score", "score",
           {{"by", "losses"}, {"together", true}, {"after", Value::array({"input", "judge"})}})
      .add("correct_best", "selector", {{"by", "better"}});
  Shapes section;
  section.add("merge", "generate", {{"step", "merge"}, {"check", "fits"}});
  addJudging(section);
  // A doubt may be a paraphrase, so it gets one try. A fault gets them all.
  if (tries > 0) section.add("review", "repeat", {{"until", "all_kept"}, {"times", 1}, {"graph", correction.build()}});
  if (tries > 1)
    section.add("repair", "repeat", {{"until", "figures_kept"}, {"times", tries - 1}, {"graph", correction.build()}});
  return section;
}

}  // namespace thoughtgraph::merging
