#include "task.h"

#include <algorithm>
#include <iterator>

#include "../../core/text.h"

namespace thoughtgraph {
namespace {

std::string extraSentence(const ListDifference& faults) {
  return faultSentence("Not in both sets, or repeated", faults.extra);
}

Task plan(const Problem& problem) {
  return problem.method.text() == "auto" ? planAutoSetIntersection(problem) : planPaperSetIntersection(problem);
}

}  // namespace

std::vector<std::pair<Span, Span>> cutByValue(const Numbers& a, const Numbers& b, size_t size, size_t tokens) {
  std::vector<std::pair<Span, Span>> parts;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const size_t firstOfA = i;
    const size_t firstOfB = j;
    for (size_t used = 0;
         (i < a.size() || j < b.size()) && i - firstOfA < size && j - firstOfB < size && used < tokens;) {
      const double next = j == b.size() || (i < a.size() && a[i] < b[j]) ? a[i] : b[j];
      if (i < a.size() && a[i] == next) ++i;
      if (j < b.size() && b[j] == next) ++j;
      used += 2 * tokensOf(next);
    }
    if (i > firstOfA && j > firstOfB) parts.emplace_back(Span{firstOfA, i}, Span{firstOfB, j});
  }
  return parts;
}

Numbers joinShares(const States& parts) {
  Numbers all;
  for (const State& part : parts) std::ranges::copy(listIn(part, "current"), std::back_inserter(all));
  return all;
}

std::string feedbackOn(const ListDifference& faults) {
  const std::string missing =
      faults.missing.empty() ? "" : "It lacks " + counted(faults.missing.size(), "shared number") + ". ";
  return missing + extraSentence(faults);
}

void concludeIntersection(Task& task, Numbers shared) {
  task.verifiesAnswer = true;
  task.blankAnswer = Value::array();
  task.conclude = [shared = std::move(shared)](const States& states) {
    Numbers answer = states.empty() ? Numbers() : listIn(states.front(), "current");
    sortNumbers(answer);
    const ListDifference faults(shared, answer);
    if (faults.size() == 0) return Conclusion{Value::arrayOf(answer)};
    const std::string words = singleLine(faultSentence("Missing", faults.missing) + extraSentence(faults));
    return Conclusion{
        Value::arrayOf(answer), {}, {{"wrong_answer", "The answer is not the intersection. " + words}}, false};
  };
}

BuiltInTask setIntersectionTask() {
  return {"set_intersection",
          plan,
          gradeSetIntersection,
          simulateSetIntersection,
          makePrompter<SetIntersectionPrompter>,
          makeParser<SetIntersectionParser>};
}

}  // namespace thoughtgraph
