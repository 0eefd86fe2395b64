#include "section_checks.h"

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "coverage.h"
#include "sections.h"

namespace thoughtgraph::merging {

Room::Room(const Problem& problem) {
  constexpr size_t kLabels = 30;
  constexpr size_t kLeast = 170;
  const Field kind = problem.input["kind"];
  const size_t all = problem.roomBeside("doc_merge/repair_section");
  const size_t taken =
      kLabels + estimateTokens(promptWording("doc_merge/excerpts")) + estimateTokens(inlined(kind.value().text()));
  if (taken + kLeast > all && kind.present()) kind.fail("is too long for options.contextTokens");
  feedback = kLongestFeedback + (all / 20);
  texts = all - taken - (all / 20);
  // A merge may be a fifth longer than its sources.
  sources = texts * 5 / 17;
}

void addSectionChecks(Task& task, const Room& room, const std::function<Value(const State&)>& excerptsOf) {
  // Passes a merge with no sure fault; if `isStrict`, only one with no doubt either.
  const auto coverageCheck = [&](bool isStrict) {
    return [isStrict, excerptsOf, tokens = room.feedback](const States& states) {
      const Value excerpts = excerptsOf(states.front());
      const Comparison comparison = compare(excerpts, states.front()["current"]);
      const Losses losses(comparison);
      if (!losses.isFatal() && (!isStrict || losses.lost.empty())) return Verdict();
      return Verdict{false, feedbackOn(comparison, losses, tokens)};
    };
  };
  task.checks["all_kept"] = coverageCheck(true);
  task.checks["figures_kept"] = coverageCheck(false);
  task.checks["fits"] = [excerptsOf, tokens = room.texts](const States& states) {
    const std::string& draft = states.front()["current"].text();
    if (trim(draft).empty()) return verdictOn("The merged text is empty.");
    size_t used = 2 * estimateTokens(escapeTags(draft));
    const Value excerpts = excerptsOf(states.front());
    for (const Value& excerpt : excerpts.items()) used += tokensOfExcerpt(excerpt.text());
    return verdictOn(used > tokens ? "The merged text is longer than its sources. Say each thing once." : "");
  };
  task.scorers["losses"] = eachState([excerptsOf](const State& state) {
    const Value excerpts = excerptsOf(state);
    return Losses(compare(excerpts, state["current"])).weight();
  });
}

}  // namespace thoughtgraph::merging
