// Writes a sorting prompt and reads a reply to it.
#include <thoughtgraph/thoughtgraph.h>

#include <iostream>

namespace tg = thoughtgraph;

int main() try {
  const tg::State state = tg::parseJson(R"({"original": "[8, 3, 5]", "current": "", "phase": 0, "method": "io"})");
  std::cout << tg::SortingPrompter().generatePrompt(1, state) << "\n\n";

  tg::Report report;
  const tg::States states = tg::SortingParser().parseGenerateAnswer(state, {"Output: [3, 5, 8]"}, report);
  std::cout << tg::toJson(states.front()) << '\n';
  for (const tg::Note& note : report.notes) std::cout << note.code << ": " << note.message << '\n';
  return states.front()["current"].text() == "[3, 5, 8]" ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
