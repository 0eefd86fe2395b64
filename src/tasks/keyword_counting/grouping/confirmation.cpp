#include "confirmation.h"

#include <algorithm>

#include "../../../core/random.h"
#include "questions.h"

namespace thoughtgraph::counting {
namespace {

constexpr size_t kMostInBatch = 20;

Value questionOn(const std::string& first, const std::string& second, const Value::Object& about) {
  return Value::object({{"shown", first + "\n   " + second}}).with(about);
}

/// Half of kControls as one thing and half as two, so that a guess passes one time in 64.
Value::Array knownPairs(const Spellings& spellings, Random& random) {
  Value::Array areSame;
  for (size_t i = 0; i < kControls.size(); ++i) areSame.emplace_back(i % 2 == 0);
  random.shuffle(areSame);
  Value::Array questions;
  for (const Control& control : kControls) {
    const Value& isSame = areSame[questions.size()];
    questions.push_back(questionOn(spellings.shown(control.name),
                                   spellings.shown(isSame.flag() ? control.synonym : control.lookAlike),
                                   {{"control", isSame}}));
  }
  return questions;
}

bool passesControls(const State& batch) {
  const Value::Array& questions = batch["questions"].items();
  for (size_t i = 0; i < questions.size(); ++i) {
    const std::string& answer = answerIn(batch, i);
    if (questions[i].has("control") && answer != (questions[i]["control"].flag() ? "same" : "different")) return false;
    if (questions[i].has("unrelated") && answer == "same") return false;
  }
  return true;
}

Sameness samenessOf(const std::string& answer) {
  if (answer == "same") return Sameness::Same;
  return answer == "different" ? Sameness::Different : Sameness::Unsure;
}

}  // namespace

Selection batchesToConfirm(const Spellings& spellings, const std::vector<Naming>& namings) {
  Value::Array questions;
  std::vector<bool> isPaired(namings.size());
  for (const auto& [first, second, isProposed] : pairsToConfirm(spellings, namings)) {
    questions.push_back(questionOn(spellings.shown(first), spellings.shown(second),
                                   {{"first", first}, {"second", second}, {"isProposed", isProposed}}));
    isPaired[first] = isPaired[second] = true;
  }
  std::vector<size_t> single;
  for (size_t i = 0; i < namings.size(); ++i) {
    if (!isPaired[i] && namings[i].isTested) single.push_back(i);
  }
  Random random(questions.size());
  if (!questions.empty()) random.mix(questions.front()["shown"].text());
  return inBatches(questions, kMostInBatch, spellings.tokens, [&](size_t /*batch*/) {
    Value::Array controls = knownPairs(spellings, random);
    if (single.size() < 2) return controls;
    // Two terms of the text that nothing connects, for a judge that knows the world but says "same" to what it does
    // not.
    const size_t first = random.below(single.size());
    const size_t second = (first + 1 + random.below(single.size() - 1)) % single.size();
    controls.push_back(
        questionOn(spellings.shown(single[first]), spellings.shown(single[second]), {{"unrelated", true}}));
    return controls;
  });
}

std::vector<JudgedPair> verdictsIn(const States& batches, size_t spellings) {
  const auto asked =
      static_cast<size_t>(std::ranges::count_if(batches, [](const State& each) { return !each.has("current"); }));
  States passed(asked);
  size_t failures = 0;
  for (size_t i = asked; i < batches.size(); ++i) {
    if (passesControls(batches[i])) {
      passed[indexIn(batches[i], "batch", asked)] = batches[i];
    } else {
      ++failures;
    }
  }
  // A judge that often fails has passed the rest by luck.
  const bool isBelieved = 4 * failures <= batches.size() - asked;
  std::vector<JudgedPair> verdicts;
  for (size_t batch = 0; batch < asked; ++batch) {
    const Value::Array& questions = batches[batch]["questions"].items();
    for (size_t i = 0; i < questions.size(); ++i) {
      const Value& question = questions[i];
      if (!question.has("first")) continue;
      verdicts.push_back(
          {{indexIn(question, "first", spellings), indexIn(question, "second", spellings),
            question["isProposed"].flag()},
           isBelieved && !passed[batch].isNull() ? samenessOf(answerIn(passed[batch], i)) : Sameness::Unconfirmed});
    }
  }
  return verdicts;
}

}  // namespace thoughtgraph::counting
