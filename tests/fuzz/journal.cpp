// Reads each input as a journal, and goes on with what opens. The longer journal must then open as the same run.
#include <cstdint>
#include <cstdlib>

#include "thoughtgraph.h"

namespace {

using namespace thoughtgraph;

/// A graph may ask for a million thoughts, which is within the limits but too slow to fuzz.
bool isSmall(const Run& run) { return run.pending().size() < 200; }

void goOn(std::string text) {
  JournalReader reader;
  reader.read(text);
  Run run = resumeRun(reader, {});
  std::string first;
  for (int replies = 0; replies < 4 && run.status() == Status::Waiting && isSmall(run); ++replies) {
    const Request& request = *run.pending().front();
    if (first.empty()) first = request.id;
    run.answer(request.id, SimulatedModel{1, 0.3}.reply(request.id, request.prompt.text()));
  }
  if (!isSmall(run)) return;
  if (!first.empty()) run.replace(first, Reply{"[1]"});
  text += '\n';
  for (JournalWriter& journal = *run.journal(); !journal.unstoredLines().empty(); journal.markStored()) {
    text += journal.unstoredLines();
  }
  const std::string saved = run.save();
  try {
    JournalReader again;
    again.read(text);
    if (resumeRun(again, {}).save() != saved) std::abort();
  } catch (const Error&) {
    std::abort();
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  try {
    if (isJournal(text)) openRun(text);
    goOn(std::string(text));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer to most inputs
  }
  return 0;
}
