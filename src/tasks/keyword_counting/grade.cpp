#include "counts.h"
#include "input.h"
#include "task.h"

namespace thoughtgraph {
namespace {

Counts countsIn(const Field& table) {
  Counts counts;
  for (const auto& [term, count] : table.object().members()) {
    counts.add(term, Field(count, table.name() + "." + term).number());
  }
  return counts;
}

Counts wantedCounts(const Field& input, const Field& expected) {
  if (expected.present()) return countsIn(expected);
  if (!input["keywords"].present()) expected.expected("the right counts, since the input has no keywords");
  return Counts(CountingInput(input).find({}));
}

}  // namespace

Grader gradeKeywordCounting(const Field& input, const Field& expected) {
  return [wanted = wantedCounts(input, expected)](const Field& answer) {
    return countsIn(answer.orElse(Value::object())).distanceTo(wanted);
  };
}

}  // namespace thoughtgraph
