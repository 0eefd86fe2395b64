#include "draft_checks.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/tokens.h"

namespace thoughtgraph::merging {

TokenBudget::TokenBudget(const Problem& problem) {
  constexpr size_t kLabels = 30;
  constexpr size_t kLeast = 120;
  const size_t all = problem.roomBeside("doc_merge/repair_section");
  size_t taken = kLabels + estimateTokens(promptWording("doc_merge/excerpts"));
  for (const char* key : {"kind", "instruction"}) {
    const Field given = problem.input[key];
    if (!given.present()) continue;
    taken += estimateTokens(inlined(given.value().text()));
    if (key == std::string_view("instruction")) taken += estimateTokens(promptWording("doc_merge/instruction"));
    if (taken + kLeast > all) given.fail("is too long for options.contextTokens");
  }
  feedback = kLongestFeedback + (all / 20) - estimateTokens(promptWording("doc_merge/stalled"));
  texts = all - taken - (all / 20);
  // A merge may be a fifth longer than its sources.
  sources = texts * 5 / 17;
}

Assess assessorOf(ExcerptsOf excerptsOf, bool hasInstruction) {
  const auto recent = std::make_shared<std::deque<std::shared_ptr<const CheckedDraft>>>();
  return [recent, excerptsOf = std::move(excerptsOf), hasInstruction](const State& state) {
    constexpr size_t kMostKept = 2;
    Excerpts excerpts = excerptsOf(state);
    const Value text = state["current"].isString() ? state["current"] : Value("");
    const auto known = std::ranges::find_if(
        *recent, [&](const auto& draft) { return draft->text == text && draft->excerpts == excerpts; });
    if (known != recent->end()) return Assessment(*known, state, hasInstruction);
    if (recent->size() == kMostKept) recent->pop_front();
    recent->push_back(std::make_shared<const CheckedDraft>(std::move(excerpts), text));
    return Assessment(recent->back(), state, hasInstruction);
  };
}

void addDraftChecks(Task& task, const TokenBudget& room, const ExcerptsOf& excerptsOf, const Assess& assess) {
  using Standing = Assessment::Standing;
  const auto checkFor = [&](bool mindsDoubts) {
    return [mindsDoubts, assess, tokens = room.feedback](const States& states) {
      const Assessment assessment = assess(states.front());
      const bool passes =
          assessment.count(Standing::Fault) + (mindsDoubts ? assessment.count(Standing::Doubt) : 0) == 0;
      return passes ? Verdict() : Verdict{false, assessment.feedback(tokens)};
    };
  };
  task.checks["all_kept"] = checkFor(true);
  task.checks["figures_kept"] = checkFor(false);
  task.checks["fits"] = [excerptsOf, tokens = room.texts](const States& states) {
    const std::string& draft = states.front()["current"].text();
    if (trim(draft).empty() && !states.front()["isLeftOut"].flag()) return verdictOn("The merged text is empty.");
    size_t used = 2 * estimateTokens(escapeTags(draft));
    const Excerpts excerpts = excerptsOf(states.front());
    for (const std::string_view excerpt : excerpts.views()) used += tokensOfExcerpt(excerpt);
    return verdictOn(used > tokens ? "The merged text is longer than its sources. Say each thing once." : "");
  };
  task.scorers["losses"] = eachState([assess](const State& state) { return assess(state).weight(); });
}

}  // namespace thoughtgraph::merging
