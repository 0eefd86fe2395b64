// Gives each input to the loaders of saved runs, of the reference's graphs and of graphs, and goes on with what opens.
#include <cstdint>
#include <cstdlib>

#include "thoughtgraph.h"

namespace {

using namespace thoughtgraph;

/// A graph may ask for a million thoughts, which is within the limits but too slow to fuzz.
bool isSmall(const Run& run) { return run.pending().size() < 200; }

void goOn(Run& run) {
  for (int replies = 0; replies < 6 && run.status() == Status::Waiting && isSmall(run); ++replies) {
    const Request& request = *run.pending().front();
    run.answer(request.id, SimulatedModel{1, 0.3}.reply(request.id, request.prompt.text()));
  }
  if (!isSmall(run)) return;
  toJson(thoughtsOf(run));
  toJson(requestsOf(run));
  toJson(toValue(run.result()));
  exportReferenceGraph(run);
  const std::string saved = run.save();
  try {
    if (openRun(saved).save() != saved) std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

template <typename Load>
void attempt(Load load) {
  try {
    load();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer to most inputs
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  attempt([&] {
    Run run = openRun(text);
    goOn(run);
  });
  attempt([&] { toJson(openReferenceGraph(text)); });
  attempt([&] {
    const Value problem = parseJson(R"({"task": "sorting", "method": "got", "input": {"numbers": [3, 1, 2]}})");
    Run run = createRun(problem.with({{"graph", parseJson(text)}, {"options", Value::object({{"samples", 2}})}}));
    goOn(run);
  });
  return 0;
}
