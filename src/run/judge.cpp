#include "judge.h"

#include <algorithm>
#include <map>

#include "failures.h"
#include "operations.h"
#include "question.h"

namespace thoughtgraph {
namespace {

/// A reply that the step got through, and what it read there: null if that was no answer.
struct Sample {
  Value text;
  Value value;
};
using Samples = std::map<size_t, Sample>;
using Combine = Value (*)(const Samples&);

Value meanRatings(const Samples& samples) {
  std::vector<double> sums;
  double count = 0;
  for (const auto& [index, sample] : samples) {
    const Value::Array& ratings = sample.value.items();
    sums.resize(std::max(sums.size(), ratings.size()));
    for (size_t i = 0; i < ratings.size(); ++i) sums[i] += ratings[i].number();
    count += ratings.empty() ? 0 : 1;
  }
  for (double& sum : sums) sum /= count;
  return Value::arrayOf(sums);
}

/// True, false or "unknown". Yes needs more votes than no, and either needs as many as unknown.
Value majority(const Samples& samples) {
  const auto votesFor = [&](std::string_view verdict) {
    return std::ranges::count_if(samples,
                                 [&](const auto& each) { return each.second.value["verdict"].text() == verdict; });
  };
  const auto yes = votesFor("yes");
  const auto no = votesFor("no");
  return std::max(yes, no) == 0 || std::max(yes, no) < votesFor("unknown") ? Value("unknown") : Value(yes > no);
}

std::string reasonFor(std::string_view verdict, const Samples& samples) {
  constexpr size_t kLongestReason = 2000;
  for (const auto& [index, sample] : samples) {
    const std::string& reason = sample.value["reason"].text();
    if (sample.value["verdict"].text() == verdict && !reason.empty()) return excerpt(reason, kLongestReason);
  }
  return "";
}

/// Asks, and reads all the samples together. `then` is given null and the reason if none could be used.
void askOpinion(Evaluation& evaluation, Question question, Combine combine,
                const std::function<void(const Value& opinion, const Samples&, const std::string& fault)>& then) {
  const auto samples = std::make_shared<Samples>();
  question.use = [samples](const Request& request, const Value& reading, const std::function<void(Fault)>& judged) {
    // A reply with one of two ratings still counts towards that one.
    if (!reading.has("unparsed")) samples->emplace(request.sample, Sample{request.reply->text, reading["value"]});
    judged(reading.has("fault") ? Fault(reading["fault"].text()) : std::nullopt);
  };
  question.finish = [&evaluation, &unit = *question.unit, id = question.id, purpose = question.purpose,
                     shape = question.shape, combine, then, samples](const Fault& fault) {
    if (fault) {
      evaluation.remark(id, {"step_skipped", "No reply for \"" + id + "\" could be used. " + *fault}, false);
      return then({}, *samples, *fault);
    }
    Value::Array input = unit.states;
    Texts texts;
    for (const auto& [index, sample] : *samples) {
      input.push_back(sample.text);
      texts.push_back(sample.text.text());
    }
    const Value* opinion = evaluation.call("judge " + id, input, [&](const Task& task) {
      const NamedStep step = stepOf(task, *unit.step->node, purpose);
      Value all = step.readTogether ? step.readTogether({unit.states, purpose}, texts) : combine(*samples);
      Report unused;
      return shape ? shape(all, unused) : all;
    });
    if (opinion) then(*opinion, *samples, "");
  };
  ask(evaluation, std::move(question));
}

}  // namespace

void askRatings(Evaluation& evaluation, const Unit& unit, const std::function<void(const Value&)>& then) {
  Question question{&unit, unit.id, Purpose::Score, unit.step->node->samples, unit.states};
  question.shape = [&unit](const Value& ratings, const Report& report) {
    return std::ranges::any_of(report.notes, &Note::meansUnanswered) ? ratings
                                                                     : checkedScores(ratings, unit.states.size());
  };
  askOpinion(evaluation, std::move(question), meanRatings,
             [then](const Value& ratings, const Samples&, const std::string&) { then(ratings); });
}

void askVerdict(Evaluation& evaluation, const Unit& unit, const std::function<void(const Verdict&)>& then) {
  askOpinion(evaluation, {&unit, unit.id + "/valid", Purpose::Validate, unit.step->node->samples, unit.states},
             majority, [then](const Value& opinion, const Samples& samples, const std::string& fault) {
               if (opinion.isBool()) return then({opinion.flag(), opinion.flag() ? "" : reasonFor("no", samples)});
               const std::string why = opinion.isNull() ? "No reply of the judge could be used. " + fault
                                                        : "The judge could not tell. " + reasonFor("unknown", samples);
               then({false, std::string(trim(why)), true});
             });
}

std::shared_ptr<JudgeTest> JudgeTest::start(Evaluation& evaluation, const Step& step, Flow* input) {
  auto test = std::make_shared<JudgeTest>(evaluation);
  evaluation.flows.whenComplete(input, [&evaluation, &step, test](const Entries& entries) {
    if (entries.empty()) return;
    const Unit& unit = evaluation.addUnit(step, {.isControl = true}, entries);
    Flow* controls = selectThoughts(evaluation, unit, entries, step.node->controls);
    evaluation.flows.whenComplete(controls, [&evaluation, &step, test](const Entries& made) {
      evaluation.flows.whenComplete(test->putControls(step, made),
                                    [&step, test](const Entries& answered) { test->conclude(step, answered); });
    });
  });
  return test;
}

Flow* JudgeTest::putControls(const Step& step, const Entries& controls) {
  Flows& flows = evaluation_.flows;
  const auto anyExpects = [&](bool verdict) {
    return std::ranges::any_of(controls,
                               [&](const Entry& each) { return each.thought->state["expected"] == Value(verdict); });
  };
  const bool allLabelled =
      std::ranges::all_of(controls, [](const Entry& each) { return each.thought->state["expected"].isBool(); });
  // A judge that always gives one answer would pass controls of one kind.
  if (!allLabelled || !anyExpects(true) || !anyExpects(false)) {
    fault_ = "The judge could not be tested: each control needs `expected`, true for some and false for others.";
    return flows.list({});
  }
  std::vector<Flow*> answered;
  for (const Entry& control : controls) {
    Unit& unit = evaluation_.addUnit(step, {std::to_string(answered.size()), 0, true}, {control});
    unit.states = {control.thought->state.without("expected")};
    Flow* result = answered.emplace_back(flows.waiting());
    askVerdict(evaluation_, unit, [&flows, &step, result, control](const Verdict& verdict) {
      flows.resolve(result, flows.leaf(marked(control, *step.node, verdict)));
    });
  }
  return flows.list(std::move(answered));
}

void JudgeTest::conclude(const Step& step, const Entries& answered) {
  const auto missed = static_cast<size_t>(std::ranges::count_if(
      answered, [](const Entry& control) { return control.valid != control.thought->state["expected"].flag(); }));
  if (missed > 0) {
    fault_ = "The judge is not believed: it missed " + std::to_string(missed) + " of " +
             counted(answered.size(), "control") + ", whose answers are known.";
  }
  if (!fault_.empty()) evaluation_.remark(step.id, {"judge_failed", fault_}, false);
  evaluation_.flows.resolve(done_, evaluation_.flows.list({}));
}

void JudgeTest::believe(Verdict verdict, std::function<void(const Verdict&)> then) {
  evaluation_.flows.whenComplete(
      done_, [test = shared_from_this(), verdict = std::move(verdict), then = std::move(then)](const Entries&) {
        then(test->fault_.empty() ? verdict : Verdict{false, test->fault_, true});
      });
}

}  // namespace thoughtgraph
