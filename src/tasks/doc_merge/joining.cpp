#include "joining.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "alignment/alignment.h"
#include "assembly.h"
#include "writing/account.h"

namespace thoughtgraph::merging {
namespace {

const Value& entryAt(const Value& list, size_t index) {
  static const Value kNull;
  return index < list.items().size() ? list.items()[index] : kNull;
}

/// The sources one after another, but for what they share word for word.
Merge withoutAModel(const Sources& sources) {
  const Outline outline = align(sources, kNone);
  return assemble(outline, sources, resolve(outline, sources, {}, {}), {});
}

/// The model saw only one of each slot's equal blocks, so the others count as verified by code.
void accountForCopies(const Plan& plan, Span slots, Merge& merge) {
  for (size_t index = slots.start; index < slots.end; ++index)
    merge.verifiedByCode += plan.outline().slots[index].blocks.size() - 1;
}

void remarkOnJudge(const Relations& relations, size_t undecided, bool needsEveryVerdict, Merge& merge) {
  if (relations.batchesFailed > 0) {
    const bool isDistrusted = 2 * relations.batchesFailed > relations.batchesAnswered;
    merge.remark("judge_failed", "The judge missed a control, whose answer is known, in " +
                                     std::to_string(relations.batchesFailed) + " of " +
                                     counted(relations.batchesAnswered, "request") + ". Nothing that it said " +
                                     (isDistrusted ? "was" : "there was") + " used.");
  }
  if (undecided == 0) return;
  merge.remark("not_judged",
               "There is no verdict on " + counted(undecided, "pair") +
                   " of passages that are alike, so both of each stay. They may repeat or contradict each other.");
  merge.isComplete = merge.isComplete && !needsEveryVerdict;
}

/// Code cannot cut into a model's text, so both sides of such a pair stay, and the result says what the judge saw.
void reportPairsAcrossSections(const Plan& plan, const Relations& relations, Merge& merge) {
  const std::vector<size_t> pairs = plan.pairsAcrossSections();
  if (pairs.empty()) return;
  const auto keyOf = [](const Passage& passage) { return prose::mixed(passage.source, passage.span.start); };
  prose::Table paragraphWith;
  for (size_t i = 0; i < merge.paragraphs.size(); ++i) {
    for (const Passage& passage : merge.paragraphs[i].passages) paragraphWith.emplace(keyOf(passage), i);
  }
  const auto versionOf = [&](size_t slot) {
    Merge::Version version{plan.outline().slots[slot].blocks.front().passage};
    const auto found = paragraphWith.find(keyOf(version.passage));
    // A paragraph that draws on other passages too must not go with this one.
    if (found != paragraphWith.end() && merge.paragraphs[found->second].passages.size() == 1)
      version.keptAs = merge.paragraphs[found->second].span;
    return version;
  };
  for (const size_t index : pairs) {
    const Pair& pair = plan.outline().pairs[index];
    const Relation relation = relations.ofPair[index];
    const Merge::Version first = versionOf(pair.first);
    const Merge::Version second = versionOf(pair.second);
    if (relation == Relation::Conflict || (relation == Relation::Unknown && pair.contradicts)) {
      merge.conflicts.push_back({first.keptAs,
                                 {first, second},
                                 false,
                                 !first.keptAs || !second.keptAs || plan.outline().slots[pair.first].hasChildren ||
                                     plan.outline().slots[pair.second].hasChildren});
    } else if (relation != Relation::Unknown && relation != Relation::Different) {
      merge.remark("repeated", "The merge may say this twice, since " + placeOf(first.passage, plan.sources()) +
                                   " has it in another place: " + quote(plan.sources().text(second.passage)));
    }
  }
}

Merge fromOutline(const Value& parts, const Plan& plan, const Assess& assess, bool needsEveryVerdict) {
  std::vector<WrittenPart> written;
  for (size_t i = 0; i < plan.sections().size(); ++i) {
    const Value& draft = entryAt(parts["drafts"], i);
    const Span slots = plan.sections()[i];
    if (draft.isNull()) continue;
    written.push_back({slots, draft["current"].text().empty(), [&, slots](Merge& merge) {
                         appendDraft(assess(draft), plan.sources(), merge);
                         accountForCopies(plan, slots, merge);
                       }});
  }
  const Relations relations = relationsFrom(plan.batches(), parts["answers"], plan.outline().pairs.size());
  Resolution resolution = resolve(plan.outline(), plan.sources(), plan.pairsOutsideSections(), relations.ofPair);
  const size_t undecided = resolution.undecided;
  Merge merge = assemble(plan.outline(), plan.sources(), std::move(resolution), written);
  reportPairsAcrossSections(plan, relations, merge);
  remarkOnJudge(relations, undecided, needsEveryVerdict, merge);
  return merge;
}

void remarkOnSections(const Value& drafts, const Plan& plan, Merge& merge) {
  std::vector<std::string> unmerged;
  bool hasJudgeFailed = false;
  for (size_t i = 0; i < plan.sectionCount(); ++i) {
    if (entryAt(drafts, i).isNull()) unmerged.push_back(std::to_string(i + 1));
    hasJudgeFailed |= entryAt(drafts, i)["judgeFailed"].flag();
  }
  if (hasJudgeFailed)
    merge.remark("judge_failed",
                 "The judge missed a control, whose answer is known, so what it said beside that cleared nothing.");
  if (unmerged.empty()) return;
  merge.isComplete = false;
  merge.remark("not_merged", "The answer has the documents' own text, not merged, for section " + listed(unmerged) +
                                 " of " + std::to_string(plan.sectionCount()) + ".");
}

}  // namespace

Value gathered(const States& states, const Plan& plan) {
  Value::Array answers(plan.batches().items().size());
  Value::Array drafts(plan.sectionCount());
  for (const State& state : states) {
    if (state.has("batch") && state.has("answers")) answers[indexIn(state, "batch", answers.size())] = state["answers"];
    if (state.has("section") && state.has("current")) drafts[indexIn(state, "section", drafts.size())] = state;
  }
  return Value::object({{"answers", std::move(answers)}, {"drafts", std::move(drafts)}});
}

Conclusion joined(const Value& parts, const Plan& plan, const Assess& assess, bool needsEveryVerdict) {
  Merge merge;
  if (!plan.isWhole()) {
    merge = fromOutline(parts, plan, assess, needsEveryVerdict);
  } else if (const Value& draft = entryAt(parts["drafts"], 0); draft.isNull()) {
    merge = withoutAModel(plan.sources());
  } else {
    appendDraft(assess(draft), plan.sources(), merge);
  }
  remarkOnSections(parts["drafts"], plan, merge);
  return conclusionOf(std::move(merge), plan.sources());
}

}  // namespace thoughtgraph::merging
