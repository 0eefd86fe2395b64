#include "failures.h"

#include <algorithm>
#include <unordered_set>

namespace thoughtgraph {
namespace {

bool isInDoubt(const Entry& entry) { return entry.failure || entry.inherited; }

bool checkAlike(const Node& a, const Node& b) { return a.check == b.check && (!a.check.empty() || a.step == b.step); }

std::shared_ptr<const Failures> shared(Failures failures) {
  return failures.empty() ? nullptr : std::make_shared<const Failures>(std::move(failures));
}

std::shared_ptr<const Failures> gather(const Entries& parents, bool withFailed) {
  const auto passesOn = [&](const Entry& parent) { return parent.failure && (withFailed || parent.isUndecided()); };
  if (parents.size() == 1 && !passesOn(parents[0])) return parents[0].inherited;
  Failures all;
  std::unordered_set<const void*> seen;
  // Each verdict has its own `reason` object, so its identity detects a failure inherited through two parents.
  const auto add = [&](const Failure& failure) {
    if (seen.insert(failure.reason.identity()).second) all.push_back(failure);
  };
  for (const Entry& parent : parents) {
    if (parent.inherited && seen.insert(parent.inherited.get()).second) {
      for (const Failure& failure : *parent.inherited) {
        add(failure);
      }
    }
    if (passesOn(parent)) add(*parent.failure);
  }
  return shared(std::move(all));
}

}  // namespace

Entry marked(Entry entry, const Node& checker, const Verdict& verdict) {
  // Passing this check does not clear the failure of another. A loop's `until` is only a goal, so it is not inherited.
  if (entry.failure && entry.failure->checker->operation != Operation::Repeat)
    entry.inherited = inheritedByCode({entry});
  Thought& thought = *entry.thought;
  thought.valid = entry.valid = verdict.unknown ? std::nullopt : std::optional(verdict.ok);
  thought.fault = verdict.ok ? Value() : Value(verdict.message);
  thought.undecided = verdict.unknown;
  entry.failure =
      verdict.ok ? nullptr : std::make_shared<Failure>(Failure{&thought, &checker, thought.fault, verdict.unknown});
  if (entry.inherited) {
    Failures standing = *entry.inherited;
    std::erase_if(standing, [&](const Failure& failure) { return checkAlike(*failure.checker, checker); });
    if (standing.size() < entry.inherited->size()) entry.inherited = shared(std::move(standing));
  }
  return entry;
}

std::shared_ptr<const Failures> inheritedByReply(const Entries& parents) { return gather(parents, false); }

std::shared_ptr<const Failures> inheritedByCode(const Entries& parents) { return gather(parents, true); }

Value withMarks(const States& states, const Entries& entries) {
  if (std::ranges::none_of(entries, isInDoubt)) return states;
  Value::Array all = states;
  for (const Entry& entry : entries) all.emplace_back(isInDoubt(entry));
  return all;
}

std::optional<Value> withoutFailures(const Entries& entries, const std::function<Value(const States&)>& code) {
  States sound;
  for (const Entry& entry : entries) {
    if (!isInDoubt(entry)) sound.push_back(entry.thought->state);
  }
  if (sound.size() == entries.size()) return std::nullopt;
  try {
    return sound.empty() ? Value() : code(sound);
  } catch (const std::runtime_error&) {
    return Value();
  }
}

bool hasStandIn(const Entry& entry, std::span<const Entry> others) {
  return std::ranges::any_of(others, [&](const Entry& other) {
    return other.thought->unit == entry.thought->unit && other.thought->request != entry.thought->request &&
           !other.unrated && !other.failure;
  });
}

void reportUnrated(Evaluation& evaluation, const std::string& step, const std::vector<std::string>& ids) {
  if (!ids.empty())
    evaluation.remark(step, {"not_rated", "The answer was chosen without a rating of " + listed(ids) + "."}, true);
}

void reportFailures(Evaluation& evaluation, const std::string& step, const Failures& failures) {
  for (const Failure& failure : failures) {
    const std::string name = "\"" + failure.thought->id + "\" ";
    evaluation.remark(step,
                      failure.undecided ? Note{"not_checked", name + "could not be checked. " + failure.reason.text()}
                                        : Note{"check_failed", name + "failed its check. " + failure.reason.text()},
                      true);
  }
}

}  // namespace thoughtgraph
