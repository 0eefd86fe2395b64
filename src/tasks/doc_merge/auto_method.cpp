// Code plans the sections, the model merges each once, and code checks it and asks for what is missing.
#include <algorithm>
#include <memory>

#include "../../core/error.h"
#include "../../core/limits.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../graph/shapes.h"
#include "coverage.h"
#include "sections.h"
#include "task.h"

namespace thoughtgraph {
namespace {

using merging::Section;
using Sections = std::shared_ptr<const std::vector<Section>>;

/// How the context is shared out. The longest exchange is a repair: sources, draft, feedback and a new draft.
struct Room {
  Room(const Problem& problem, const State& start) {
    constexpr size_t kLabels = 30;
    constexpr size_t kLeast = 170;
    const size_t all = problem.roomBeside("doc_merge/repair_section");
    const size_t taken =
        kLabels + estimateTokens(promptWording("doc_merge/excerpts")) + estimateTokens(inlined(start["kind"].text()));
    if (taken + kLeast > all && start.has("kind")) problem.input["kind"].fail("is too long for options.contextTokens");
    feedback = kLongestFeedback + (all / 20);
    texts = all - taken - (all / 20);
    // A merge may be a fifth longer than its sources.
    sources = texts * 5 / 17;
  }

  size_t feedback;
  size_t texts;
  size_t sources;
};

/// A section of one document has nothing to be merged with.
bool needsModel(const std::vector<Section>& sections, size_t index) {
  return sections.size() == 1 || sections[index].excerpts.size() > 1;
}

Selection splitInCode(const State& whole, const std::vector<Section>& sections) {
  Selection parts;
  for (size_t i = 0; i < sections.size(); ++i) {
    if (!needsModel(sections, i)) continue;
    parts.states.push_back(whole.with({{"documents", sections[i].excerpts},
                                       {"sources", sections[i].sources},
                                       {"section", i},
                                       {"sections", sections.size()}}));
  }
  return parts;
}

/// Takes the first state, then the merged sections. Any other section goes in as its documents have it.
Selection joinInCode(const States& states, const std::vector<Section>& sections) {
  std::vector<std::string> texts(sections.size());
  for (const State& state : states) {
    const auto index = static_cast<size_t>(state["section"].number());
    if (state.has("section") && index < texts.size()) texts[index] = state["current"].text();
  }
  Selection joined;
  std::vector<std::string> unmerged;
  for (size_t i = 0; i < sections.size(); ++i) {
    if (!texts[i].empty()) continue;
    for (const Value& excerpt : sections[i].excerpts) texts[i] += (texts[i].empty() ? "" : "\n\n") + excerpt.text();
    if (needsModel(sections, i)) unmerged.push_back(std::to_string(i + 1));
  }
  if (!unmerged.empty()) {
    joined.notes.push_back({"not_merged", "The answer has the documents' own text, not merged, for section " +
                                              listed(unmerged) + " of " + std::to_string(sections.size()) + "."});
  }
  joined.states.push_back(states.front().with({{"current", join(texts, "\n\n")}}));
  return joined;
}

/// Passes a merge with no sure fault; if `isStrict`, only one with no doubt either.
Check coverageCheck(bool isStrict, size_t feedbackTokens) {
  return [isStrict, feedbackTokens](const States& states) {
    const merging::Comparison comparison = merging::compare(states.front()["documents"], states.front()["current"]);
    const merging::Losses losses(comparison);
    if (!losses.isFatal() && (!isStrict || losses.lost.empty())) return Verdict();
    return Verdict{false, merging::feedbackOn(comparison, losses, feedbackTokens)};
  };
}

Check fitsCheck(size_t tokens) {
  return [tokens](const States& states) {
    const std::string& draft = states.front()["current"].text();
    if (trim(draft).empty()) return verdictOn("The merged text is empty.");
    size_t used = 2 * estimateTokens(escapeTags(draft));
    for (const Value& excerpt : states.front()["documents"].items()) used += merging::tokensOfExcerpt(excerpt.text());
    return verdictOn(used > tokens ? "The merged text is longer than its sources. Say each thing once." : "");
  };
}

Shapes graphFor(size_t tries) {
  const Shapes empty({"losses"});
  Shapes correction = empty;
  correction.add("correct", "improve", {{"check", "fits"}, {"optional", true}})
      .add("correct_score", "score",
           {{"by", "losses"}, {"together", true}, {"after", Value::array({"input", "correct"})}})
      .add("correct_best", "keep_best_n", {{"n", 1}, {"best", "lowest"}});
  Shapes section = empty;
  section.add("merge", "generate", {{"check", "fits"}});
  // A doubt may be a paraphrase, so it gets one try. A sure fault gets them all.
  if (tries > 0) section.add("review", "repeat", {{"until", "all_kept"}, {"times", 1}, {"graph", correction.build()}});
  if (tries > 1)
    section.add("repair", "repeat", {{"until", "figures_kept"}, {"times", tries - 1}, {"graph", correction.build()}});
  Shapes graph = empty;
  return graph.add("split", "selector", {{"by", "split"}})
      .map("sections", section)
      .add("join", "selector", {{"by", "join"}, {"after", Value::array({"input", "sections"})}});
}

}  // namespace

void planAutoMerge(const Problem& problem, Task& task) {
  const Room room(problem, task.start);
  const Sections sections =
      std::make_shared<std::vector<Section>>(merging::sectionsOf(task.start["documents"], room.sources));
  if (sections->size() > limits::kRequests) {
    limitExceeded("These documents need more requests than the limit of 200,000. Raise options.contextTokens");
  }
  task.graph = graphFor(problem.tries).build();
  task.selectors["split"] = [sections](const States& states) { return splitInCode(states.front(), *sections); };
  task.selectors["join"] = [sections](const States& states) { return joinInCode(states, *sections); };
  task.checks["fits"] = fitsCheck(room.texts);
  task.checks["all_kept"] = coverageCheck(true, room.feedback);
  task.checks["figures_kept"] = coverageCheck(false, room.feedback);
  task.scorers["losses"] = eachState([](const State& state) {
    return merging::Losses(merging::compare(state["documents"], state["current"])).weight();
  });
}

}  // namespace thoughtgraph
