#include "review.h"

#include "review/decisions.h"

namespace thoughtgraph::merging {
namespace {

size_t indexInto(size_t count, const Field& index, const char* list) {
  if (count == 0) index.fail(std::string("names nothing: the evidence has no ") + list);
  return index.integer(0, count - 1);
}

}  // namespace

Value reviewed(const Value& documents, const Value& answer, const Value& evidence, const Value& decisions,
               std::string_view by) {
  using namespace review;
  const Sources sources(Field(documents, "documents"));
  Draft draft(sources, Field(answer, "merge.answer"), Field(evidence, "merge.evidence"));

  Choices choices(draft.conflicts.size());
  std::vector<Request> requests;
  for (const Field& decision : Field(decisions, "decisions").items()) {
    if (decision["conflict"].present()) {
      decision.allowOnly({"conflict", "keep"});
      const size_t conflict = indexInto(choices.size(), decision["conflict"], "conflicts");
      choices[conflict] = indexInto(draft.versions[conflict].size(), decision["keep"], "versions of that conflict");
    } else if (decision["dropped"].present()) {
      decision.allowOnly({"dropped"});
      requests.push_back({&Draft::dropped, indexInto(draft.dropped.size(), decision["dropped"], "dropped passages")});
    } else if (decision["lost"].present()) {
      decision.allowOnly({"lost"});
      requests.push_back({&Draft::lost, indexInto(draft.lost.size(), decision["lost"], "losses")});
    } else {
      decision.expected("{ conflict, keep }, { dropped } or { lost }");
    }
  }
  settle(draft, choices, by);
  restore(draft, requests);
  return draft.toValue();
}

}  // namespace thoughtgraph::merging
