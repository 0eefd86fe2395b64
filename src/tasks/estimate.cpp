#include "estimate.h"

#include "registry.h"
#include "simulated_model.h"

namespace thoughtgraph {
namespace {

/// Takes any reply for one more thought like its parent.
class AgreeableParser : public Parser {
 public:
  States parseGenerateAnswer(const State& state, const Texts& texts, Report& report) const override {
    return {parseImproveAnswer(state, texts, report)};
  }
  States parseAggregationAnswer(const States& states, const Texts& texts, Report& report) const override {
    return parseGenerateAnswer(states.front(), texts, report);
  }
  State parseImproveAnswer(const State& state, const Texts& texts, Report& /*report*/) const override {
    return state.with({{"current", texts.front()}});
  }
  bool parseValidationAnswer(const State& /*state*/, const Texts& /*texts*/, Report& /*report*/) const override {
    return true;
  }
  std::vector<double> parseScoreAnswer(const States& states, const Texts& /*texts*/,
                                       Report& /*report*/) const override {
    return std::vector<double>(states.size());
  }
};

/// The task's prompts where its prompter can make them of such thoughts, and otherwise empty ones.
class PatientPrompter : public Prompter {
 public:
  explicit PatientPrompter(std::shared_ptr<const Prompter> real) : real_(std::move(real)) {}

  std::string generatePrompt(int branches, const State& state) const override {
    return tried([&] { return real_->generatePrompt(branches, state); });
  }
  std::string aggregationPrompt(const States& states) const override {
    return tried([&] { return real_->aggregationPrompt(states); });
  }
  std::string improvePrompt(const State& state) const override {
    return tried([&] { return real_->improvePrompt(state); });
  }
  std::string validationPrompt(const State& state) const override {
    return tried([&] { return real_->validationPrompt(state); });
  }
  std::string scorePrompt(const States& states) const override {
    return tried([&] { return real_->scorePrompt(states); });
  }

 private:
  static std::string tried(const std::function<std::string()>& prompt) {
    try {
      return prompt();
    } catch (const std::runtime_error&) {
      return "";
    }
  }

  std::shared_ptr<const Prompter> real_;
};

/// The simulated model knows only the built-in tasks. A dry run of any other must not call its checks, either.
Run::TaskSource forDryRun(const Run::TaskSource& source) {
  return [&source](const Value& problem) -> std::shared_ptr<const Task> {
    auto real = source(problem);
    if (!real || findBuiltInTask(problem["task"].text())) return real;
    auto task = std::make_shared<Task>(*real);
    task->prompter = std::make_shared<PatientPrompter>(real->prompter);
    task->parser = std::make_shared<AgreeableParser>();
    for (auto& [name, scorer] : task->scorers)
      scorer = [](const States& states) { return std::vector<double>(states.size()); };
    for (auto& [name, check] : task->checks)
      check = [](const States& states) { return Verdict{states.front().has("current")}; };
    for (auto& [name, selector] : task->selectors) selector = [](const States& states) { return Selection{states}; };
    task->conclude = [](const States&) { return Conclusion(); };
    return task;
  };
}

Usage usageToFinish(Run run) {
  const Usage before = run.result().usage;
  while (run.status() == Status::Waiting) {
    Value prompt;
    Reply reply;
    for (const Request* request : run.pending()) {
      // Without mistakes, all the samples of a prompt are the same.
      if (request->prompt.identity() != prompt.identity()) {
        prompt = request->prompt;
        reply.text = request->purpose == Purpose::Check ? R"({"ok": true})" : SimulatedModel().reply("", prompt.text());
      }
      run.answer(request->id, reply);
    }
  }
  const Usage after = run.result().usage;
  return {after.replies - before.replies, after.promptTokens - before.promptTokens,
          after.completionTokens - before.completionTokens, 0, true};
}

}  // namespace

Usage estimate(const Value& problem, const Run::TaskSource& source) {
  return usageToFinish(createRun(problem, forDryRun(source)));
}

Usage estimateRest(const Run& run, const Run::TaskSource& source) {
  return usageToFinish(openRun(run.save(), forDryRun(source)));
}

}  // namespace thoughtgraph
