// The operations that make thoughts.
#include <algorithm>
#include <unordered_map>

#include "failures.h"
#include "operations.h"
#include "question.h"

namespace thoughtgraph {
namespace {

/// The states that a step read, each laid over those of the parents.
Value overParents(const Value& read, const States& parents, Report& report) {
  State base = parents.front();
  for (size_t i = 1; i < parents.size(); ++i) base = base.with(parents[i].members());
  States states = read.items();
  for (State& state : states) state = base.with(state.members());
  if (states.empty() && std::ranges::none_of(report.notes, &Note::meansUnanswered)) {
    report.notes.push_back({"no_answer", "The reply holds no answer."});
  }
  return states;
}

/// The thought for one of the states that a reply or a selector gave.
Thought* addPart(Evaluation& evaluation, const std::string& id, const Unit& unit, const States& states, size_t index,
                 const Request* request) {
  if (states.size() == 1) return &evaluation.addThought(id, unit, states[index], request);
  Thought& thought = evaluation.addThought(id + "." + std::to_string(index), unit, states[index], request);
  thought.part = static_cast<uint32_t>(index);
  return &thought;
}

/// For each of `all`, whether `some`, which has its states in the same order, lacks it.
Value absentFrom(const States& some, const States& all) {
  Value::Array flags;
  size_t next = 0;
  for (const State& state : all) {
    const bool isThere = next < some.size() && some[next] == state;
    next += isThere ? 1 : 0;
    flags.emplace_back(!isThere);
  }
  return flags;
}

void reject(Thought& thought, const std::string& reason) {
  thought.fate = Fate::Rejected;
  thought.fault = reason;
}

/// Runs the node's check on each of a reply's thoughts, or on all of them together, and gives those that pass.
Flow* passing(Evaluation& evaluation, const Request& request, const Entries& made) {
  Flows& flows = evaluation.flows;
  const Node& node = *request.unit->step->node;
  const auto checked = [&](const std::string& id, const Entries& group) {
    Flow* result = flows.waiting();
    verify(evaluation, *request.unit, id, statesOf(group), [&evaluation, &node, result, group](const Verdict& verdict) {
      Entries kept;
      for (const Entry& entry : group) {
        if (verdict.ok) {
          kept.push_back(entry);
        } else if (verdict.unknown && !evaluation.settings.isFormat1) {
          kept.push_back(marked(entry, node, verdict));
        } else {
          reject(*entry.thought, verdict.message.empty() ? "It failed its check." : verdict.message);
        }
      }
      evaluation.flows.resolve(result, evaluation.flows.listOf(kept));
    });
    return result;
  };
  if (node.together) return checked(request.id, made);
  std::vector<Flow*> each;
  for (const Entry& entry : made) each.push_back(checked(entry.thought->id, {entry}));
  return flows.list(std::move(each));
}

/// Makes the thoughts of one reply. `use` is given them only if there are any.
void addThoughts(Evaluation& evaluation, const Request& request, const Value& reading,
                 const std::shared_ptr<const Failures>& inherited, const std::function<void(Flow*)>& use,
                 const std::function<void(Fault)>& judged) {
  const Unit& unit = *request.unit;
  const States& states = reading["value"].items();
  if (states.empty()) {
    reject(evaluation.addThought(request.id, unit, {}, &request), reading["fault"].text());
    return judged(reading["fault"].text());
  }
  Entries made;
  for (size_t i = 0; i < states.size(); ++i) {
    made.push_back({.thought = addPart(evaluation, request.id, unit, states, i, &request), .inherited = inherited});
  }
  if (unit.step->node->check.empty() || unit.step->node->operation == Operation::ValidateAndImprove) {
    use(evaluation.flows.listOf(made));
    return judged(std::nullopt);
  }
  Flow* passed = passing(evaluation, request, made);
  evaluation.flows.whenComplete(passed, [use, judged, passed, first = made[0].thought](const Entries& entries) {
    if (entries.empty()) return judged(first->fault.text());
    use(passed);
    judged(std::nullopt);
  });
}

/// What stands in for a step that got no usable reply.
Flow* withoutReply(Evaluation& evaluation, const Unit& unit, const Entries& entries, const std::string& reason) {
  const Node& node = *unit.step->node;
  const std::string lead = "No reply for \"" + unit.id + "\" could be used";
  const bool isLoss = !node.optional && node.operation != Operation::ValidateAndImprove;
  if (!node.fallback.empty()) {
    evaluation.remark(
        unit.id, {isLoss ? "step_failed" : "done_in_code", lead + ", so the step was done in code. " + reason}, isLoss);
    return selectThoughts(evaluation, unit, entries, node.fallback);
  }
  evaluation.remark(unit.id, {isLoss ? "step_failed" : "step_skipped", lead + ". " + reason}, isLoss);
  return evaluation.flows.list({});
}

}  // namespace

Flow* makeThoughts(Evaluation& evaluation, const Unit& unit, const Entries& entries, Purpose purpose) {
  Flows& flows = evaluation.flows;
  const Node& node = *unit.step->node;
  // In validate_and_improve, `samples` are those of the validation.
  const size_t samples = node.operation == Operation::ValidateAndImprove ? 1 : node.samples;
  // A slot for each sample, and a last one for what comes of asking again.
  std::vector<Flow*> slots(samples + 1);
  for (Flow*& slot : slots) slot = flows.waiting();
  Flow* result = flows.list(std::move(slots), samples == 1 ? Flow::Kind::Either : Flow::Kind::List);

  Question question{&unit, unit.id, purpose, samples};
  for (const Entry& entry : entries) {
    const State& state = entry.thought->state;
    const bool hasFeedback = entry.valid == false && !entry.failure->reason.text().empty();
    question.states.push_back(hasFeedback ? state.with({{"feedback", entry.failure->reason}}) : state);
  }
  question.shape = [&unit](const Value& read, Report& report) { return overParents(read, unit.states, report); };
  question.use = [&evaluation, result, samples, inherited = inheritedByReply(entries)](
                     const Request& request, const Value& reading, const std::function<void(Fault)>& judged) {
    Flow* slot = result->children[std::min(request.sample, samples)];
    const auto fillSlot = [&evaluation, slot](Flow* made) { evaluation.flows.resolve(slot, made); };
    addThoughts(evaluation, request, reading, inherited, fillSlot, judged);
  };
  question.finish = [&evaluation, &unit, entries, result](const Fault& fault) {
    Flows& all = evaluation.flows;
    Flow* nothing = all.list({});
    for (Flow* slot : result->children) {
      if (slot->kind != Flow::Kind::Waiting) continue;
      all.resolve(slot,
                  fault && slot == result->children.back() ? withoutReply(evaluation, unit, entries, *fault) : nothing);
    }
  };
  ask(evaluation, std::move(question));
  return result;
}

Flow* selectThoughts(Evaluation& evaluation, const Unit& unit, const Entries& entries, const std::string& selector) {
  // A state that is one of those given is written as its index: that thought goes on, with its marks.
  const Value* outcome = evaluation.call("select " + unit.id, withMarks(unit.states, entries), [&](const Task& task) {
    // Thoughts may share a state, so each gets a copy by which it can be told from the others.
    States own;
    own.reserve(unit.states.size());
    for (const State& state : unit.states) own.push_back(state.with({}));
    Selection selection = task.selectors.at(selector)(own);
    const Value all = selection.states;
    std::unordered_map<const void*, size_t> given;
    for (size_t i = 0; i < own.size(); ++i) given.emplace(own[i].identity(), i);
    for (State& state : selection.states) {
      if (const auto same = given.find(state.identity()); same != given.end()) state = same->second;
    }
    const auto select = [&](const States& some) { return Value(task.selectors.at(selector)(some).states); };
    const Value made = Value::object({{"states", selection.states}, {"notes", toValue(selection.notes)}});
    const bool mayRest = !task.verifiesAnswer && std::ranges::any_of(selection.states, &Value::isObject);
    const auto sound = mayRest ? withoutFailures(entries, select) : std::nullopt;
    return made.with(sound ? Value::Object{{"usesFailed", absentFrom(sound->items(), all.items())}} : Value::Object());
  });
  if (!outcome) return evaluation.flows.waiting();
  for (Note& note : notesFrom((*outcome)["notes"])) evaluation.remark(unit.id, std::move(note), false);

  const States& states = (*outcome)["states"].items();
  const Value::Array& usesFailed = (*outcome)["usesFailed"].items();
  const auto inherited = usesFailed.empty() ? nullptr : inheritedByCode(entries);
  Entries selected;
  std::vector<bool> isPicked(entries.size());
  bool makesAny = false;
  for (size_t i = 0; i < states.size(); ++i) {
    if (states[i].isNumber() && states[i].number() >= 0 && states[i].number() < static_cast<double>(entries.size())) {
      const auto index = static_cast<size_t>(states[i].number());
      selected.push_back(entries[index]);
      isPicked[index] = true;
    } else {
      selected.push_back({.thought = addPart(evaluation, unit.id, unit, states, i, nullptr),
                          .inherited = i < usesFailed.size() && usesFailed[i].flag() ? inherited : nullptr});
      makesAny = true;
    }
  }
  for (size_t i = 0; i < entries.size() && !makesAny; ++i) {
    if (!isPicked[i]) entries[i].thought->fate = Fate::Beaten;
  }
  return evaluation.flows.listOf(selected);
}

}  // namespace thoughtgraph
