#include "choose.h"

#include "../candidates/numerals.h"
#include "../clean/scan.h"
#include "cues.h"
#include "ranker.h"

namespace thoughtgraph::reading {
namespace {

/// "[1, 2, ..., 9]" after the whole list only refers to it.
bool abbreviates(const Candidate& shorter, const Candidate& whole) {
  const Value::Array& part = shorter.value.items();
  const Value::Array& all = whole.value.items();
  return shorter.ending == Ending::Elided && whole.ending == Ending::Complete &&
         (part.empty() || (!all.empty() && part.front() == all.front()));
}

/// Whether the reply ends on a label with no value after it: "The corrected list is:".
bool endsOnLabel(std::string_view text, size_t from) {
  const std::string_view lead = leadOf(text, from, std::max(from, skipBackWhile(text, text.size(), isGap)));
  return lead.ends_with(':') && labelOf(Words(lead)) >= Label::Described;
}

/// Whether the text starts another sentence and stops in the middle of it.
bool breaksOff(std::string_view text) {
  text = trim(text);
  return (contains(text, ". ") || contains(text, '\n')) && (isAlphanumeric(text.back()) || text.back() == ',');
}

bool holdsLargeNumber(const Value& value) {
  return isPastExactIntegers(value.number()) || std::ranges::any_of(value.items(), holdsLargeNumber) ||
         std::ranges::any_of(value.members(), holdsLargeNumber, &Value::Member::second);
}

/// A value that is only mentioned yields to a refusal, and to a conclusion that there is nothing to list.
bool isOverruled(std::string_view text, const Candidate& mentioned, const ReadingHints& hints) {
  return isRefusal(text) || (hints.mayBeEmpty && saysEmpty(text.substr(lineEnd(text, mentioned.span.end))));
}

}  // namespace

Found<Value> choose(const Reply& reply, const Candidates& candidates, const std::string& what,
                    const ReadingHints& hints) {
  Ranker ranker(reply.text(), hints.echoes);
  const Candidate* best = nullptr;
  Rank bestRank = Rank::Never;
  for (const Candidate& candidate : candidates) {
    const Rank rank = ranker.next(candidate);
    if (rank == Rank::Never || (bestRank >= Rank::Echo && abbreviates(candidate, *best))) continue;
    const bool completes = rank == bestRank && best->ending != Ending::Complete;
    if (rank > bestRank || completes || (rank == bestRank && laterWins(rank))) {
      best = &candidate;
      bestRank = rank;
    }
  }
  if (best == nullptr || (bestRank <= Rank::InProse && isOverruled(reply.text(), *best, hints)))
    return reply.missing<Value>(what);
  if (best->ending != Ending::Complete) {
    const char* fault = best->ending == Ending::Elided ? " has an ellipsis in place of some of it." : " is cut off.";
    return reply.cutOff<Value>("The " + what + fault, best->span);
  }
  if (bestRank < Rank::Answer && !ranker.isInExample() && endsOnLabel(reply.text(), candidates.back().span.end)) {
    return reply.cutOff<Value>("The reply ends where its answer should begin.", best->span);
  }
  if (bestRank <= Rank::Draft && breaksOff(reply.text().substr(best->span.end))) {
    return reply.cutOff<Value>("The reply breaks off before it answers.", best->span);
  }

  Repairs repairs = best->repairs;
  if (holdsLargeNumber(best->value) && holdsRoundedNumber(best->span.of(reply.text()))) repairs.add(Repair::Rounded);
  Notes notes = repairs.notes({});
  const std::string_view written = reply.clean().inReply(best->span).of(reply.clean().reply());
  if (best->value.isArray() && written != best->span.of(reply.text()) && !contains(written, '"')) {
    notes.push_back({"markup_removed", "Markup or typographic characters were read as plain ones."});
  }
  const auto others = std::ranges::count_if(
      candidates, [&](const Candidate& other) { return !other.needsLabel && !(other.value == best->value); });
  if (others > 0) {
    const char* reason = bestRank >= Rank::DescribedInProse ? "the one that it calls the answer"
                         : laterWins(bestRank)              ? "the last"
                                                            : "the first that is no draft, echo or aside";
    notes.push_back({"several_answers", "The reply holds more than one " + what + "; " + reason + " was taken."});
  }
  return reply.found(best->value, best->span, std::move(notes));
}

}  // namespace thoughtgraph::reading
