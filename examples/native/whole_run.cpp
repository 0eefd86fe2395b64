// Steps a run by hand, and saves it half-way. The replies come from the simulated model: put your own in its place.
#include <thoughtgraph/thoughtgraph.h>

#include <iostream>

int main() {
  using namespace thoughtgraph;
  Run run = createRun(parseJson(R"({
    "task": "keyword_counting",
    "method": "got4",
    "input": {"text": "We left Peru in May. Chile came next. From Chile we flew to Fiji. Then home."}
  })"));

  const SimulatedModel model{.seed = 1, .errorRate = 0.1};
  while (run.status() == Status::Waiting) {
    for (const Request* request : run.pending())
      run.answer(request->id, model.reply(request->id, request->prompt.text()));
    run = openRun(run.save());
  }

  const Result result = run.result();
  std::cout << toJson(result.answer, JsonStyle::Spaced) << " from " << result.usage.replies << " simulated replies\n";
  return result.status == Status::Done ? 0 : 1;
}
