// Code plans the sections, the model merges each once, and code checks it and asks for what is missing.
//
// A section's state has `section`, its place in the plan, and then `current`, the merged text.
#include <memory>

#include "../../core/error.h"
#include "../../core/limits.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../graph/shapes.h"
#include "../../reading/strict/strict.h"
#include "../shared/prompting.h"
#include "../shared/step_reading.h"
#include "parts.h"
#include "section_checks.h"
#include "sections.h"
#include "task.h"

namespace thoughtgraph {
namespace {

/// For each section, {excerpts, sources}.
Value makePlan(const Value& documents, size_t tokens) {
  Value::Array plan;
  for (const merging::Section& section : merging::sectionsOf(documents, tokens)) {
    plan.push_back(Value::object({{"excerpts", section.excerpts}, {"sources", section.sources}}));
  }
  if (plan.size() > limits::kRequests) {
    limitExceeded("These documents need more requests than the limit of 200,000. Raise options.contextTokens");
  }
  return plan;
}

class Sections {
 public:
  Sections(const Problem& problem, const Field& plan)
      : input_(problem.input), reading_(problem.reading), sections_(plan.value()) {
    for (const Field& section : plan.items()) section["excerpts"].texts();
  }

  Value excerptsOf(const State& state) const {
    return state.has("section") ? excerpts(indexIn(state, "section", count())) : input_.value()["documents"];
  }

  Selection split() const {
    Selection parts;
    for (size_t i = 0; i < count(); ++i) {
      if (needsModel(i)) parts.states.push_back(Value::object({{"section", i}}));
    }
    return parts;
  }

  /// Any section that is not among the states goes in as its documents have it.
  Selection joined(const States& states) const {
    std::vector<std::string> texts(count());
    for (const State& state : states) {
      if (state.has("section")) texts[indexIn(state, "section", count())] = state["current"].text();
    }
    std::vector<std::string> unmerged;
    for (size_t i = 0; i < count(); ++i) {
      if (!texts[i].empty()) continue;
      texts[i] = join(Field(excerpts(i), "excerpts").texts(), "\n\n");
      if (needsModel(i)) unmerged.push_back(std::to_string(i + 1));
    }
    Selection whole{{Value::object({{"current", join(texts, "\n\n")}})}};
    if (!unmerged.empty()) {
      whole.notes.push_back({"not_merged", "The answer has the documents' own text, not merged, for section " +
                                               listed(unmerged) + " of " + std::to_string(count()) + "."});
    }
    return whole;
  }

  StepRequest request(const char* wording, const State& state) const {
    const std::string sources = sourceBlocks(input_["kind"], Field(excerptsOf(state), "excerpts").texts());
    return {renderPrompt(wording, {{"scope", scopeLine(count() > 1)},
                                   {"sources", sources},
                                   {"case", sources + "\n\n" + tagged("S", state["current"].text())},
                                   {"feedback", feedbackLine({state, "state"})}})};
  }

  Value read(const State& state, const StepReply& reply, Report& report) const {
    const std::string sources = join(Field(excerptsOf(state), "excerpts").texts(), "\n") + "\n";
    const auto merged = readAfterEcho(reply, report, [&](std::string_view text) {
      return (reading_ == Reading::Strict ? strict::taggedText(text, "Merged") : readTagged(text, "Merged", sources))
          .map([](std::string& found) { return Value(std::move(found)); });
    });
    return merged ? Value::array({Value::object({{"current", *merged}})}) : Value::array();
  }

 private:
  size_t count() const { return sections_.items().size(); }
  const Value& excerpts(size_t index) const { return sections_.items()[index]["excerpts"]; }

  /// A section of one document has nothing to be merged with.
  bool needsModel(size_t index) const { return count() == 1 || excerpts(index).items().size() > 1; }

  Field input_;
  Reading reading_;
  Value sections_;
};

NamedStep stepFor(const std::shared_ptr<const Sections>& sections, const char* wording) {
  return {[sections, wording](const StepInput& input) { return sections->request(wording, input.states.front()); },
          [sections](const StepInput& input, const StepReply& reply, Report& report) {
            return sections->read(input.states.front(), reply, report);
          }};
}

Shapes graphFor(size_t tries) {
  const Shapes empty({"losses"});
  Shapes correction = empty;
  correction.add("correct", "improve", {{"step", "repair"}, {"check", "fits"}, {"optional", true}})
      .add("correct_score", "score",
           {{"by", "losses"}, {"together", true}, {"after", Value::array({"input", "correct"})}})
      .add("correct_best", "keep_best_n", {{"n", 1}, {"best", "lowest"}});
  Shapes section = empty;
  section.add("merge", "generate", {{"step", "merge"}, {"check", "fits"}});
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

Task planAutoDocMerge(const Problem& problem) {
  Task task = mergeTaskFor(problem.input);
  const merging::Room room(problem);
  const Field plan = problem.plan([&] { return makePlan(problem.input["documents"].value(), room.sources); });
  const auto sections = std::make_shared<const Sections>(problem, plan);
  task.plan = plan.value();
  task.start = Value::object();
  task.graph = graphFor(problem.tries).build();
  task.steps["merge"] = stepFor(sections, "doc_merge/merge_section");
  task.steps["repair"] = stepFor(sections, "doc_merge/repair_section");
  task.selectors["split"] = [sections](const States& /*start*/) { return sections->split(); };
  task.selectors["join"] = [sections](const States& states) { return sections->joined(states); };
  merging::addSectionChecks(task, room, [sections](const State& state) { return sections->excerptsOf(state); });
  return task;
}

}  // namespace thoughtgraph
