#include "format_1.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/sentences.h"
#include "../keyword_counting/input.h"
#include "../keyword_counting/passages.h"
#include "../keyword_counting/task.h"
#include "../ranking/task.h"
#include "../set_intersection/sets.h"
#include "../set_intersection/task.h"
#include "../sorting/task.h"

namespace thoughtgraph::format_1 {
namespace {

bool isAuto(const Problem& problem) { return problem.method.text() == "auto"; }

Task planSorting(const Problem& problem) {
  Task task = planPaperSorting(problem);
  const size_t tokens = listTokens(problem, "sorting/correct");
  task.checks["fits"] = fitsCheck(isAuto(problem) ? tokens : kAnyCount / 2);
  task.selectors["join"] = [](const States& parts) {
    const State whole = parts.front().without("unsorted_sublist").without("part");
    return Selection{{whole.with({{"current", formatNumbers(mergeSorted(parts))}})}};
  };
  if (!isAuto(problem)) return task;
  task.selectors["split"] = [size = listPartSize(problem), tokens](const States& states) {
    return sortingParts(states.front(), size, tokens);
  };
  return task;
}

Task planSetIntersection(const Problem& problem) {
  Task task = planPaperSetIntersection(problem);
  const size_t tokens = listTokens(problem, "set_intersection/correct");
  task.checks["fits"] = fitsCheck(tokens);
  task.selectors["join"] = [start = task.start](const States& parts) {
    return Selection{{start.with({{"current", formatNumbers(joinShares(parts))}, {"phase", 2}})}};
  };
  if (!isAuto(problem)) return task;
  task.selectors["split"] = [size = listPartSize(problem), tokens](const States& states) {
    const Numbers a = asSet(listIn(states.front(), "set1"));
    const Numbers b = asSet(listIn(states.front(), "set2"));
    Selection parts;
    for (const auto& [ofA, ofB] : cutByValue(a, b, size, tokens)) {
      const State whole = states.front().with({{"set1", formatNumbers({a.data() + ofA.start, a.data() + ofA.end})}});
      parts.states.push_back(intersectionPart(whole, {b.data() + ofB.start, b.data() + ofB.end}, parts.states.size()));
    }
    return parts;
  };
  return task;
}

Value listInCurrent(const State& state) { return tryParseJson(state["current"].text()).value_or(Value()); }

Task planKeywordCounting(const Problem& problem) {
  Task task = planPaperKeywordCounting(problem);
  const auto input = std::make_shared<const CountingInput>(problem.input);
  task.checks["grounded"] = [input](const States& states) {
    return input->isGrounded(termsIn(listInCurrent(states.front())));
  };
  task.selectors["count"] = [input](const States& parts) {
    std::vector<std::string> terms;
    for (const State& part : parts) {
      for (std::string& term : termsIn(listInCurrent(part))) terms.push_back(std::move(term));
    }
    const std::vector<Mentions> found = input->find(terms);
    const State whole = parts.front().without("sub_text").without("part");
    return Selection{
        {whole.with(
            {{"current", toJson(countsOf(found), JsonStyle::Spaced)}, {"phase", 2}, {"terms", Value::arrayOf(terms)}})},
        input->keywords ? Notes() : notesOnAbsent(found)};
  };
  if (!isAuto(problem)) return task;
  const size_t room = problem.roomBeside("keyword_counting/list_terms");
  const size_t tokens = std::min<size_t>(2000, (room - std::min(room / 2, estimateTokens(input->subject))) / 3);
  task.selectors["split"] = [input, tokens](const States& states) {
    std::vector<std::string_view> passages;
    for (const Span& piece : piecesOf(input->text.text(), tokens)) passages.push_back(piece.of(input->text.text()));
    return asParts(states.front(), passages, "Paragraph");
  };
  return task;
}

/// A token for each digit, each mark, each character outside ASCII, and each five letters of a word.
size_t tokensOf(std::string_view text) {
  std::string ascii;
  for (const char c : text) {
    if ((c & 0xC0) != 0x80) ascii += (c & 0x80) == 0 ? c : '?';
  }
  return estimateTokens(ascii);
}

/// The states are the standing, and then its windows. Each window has broken its own ties, and its order stands.
Selection placeItems(const ranking::Rounds& rounds, const States& states) {
  std::vector<ranking::Ids> orders;
  ranking::Standing standing(states.front());
  for (size_t i = 1; i < states.size(); ++i) {
    orders.push_back(ranking::consensusOf(states[i]));
    if (orders.back().empty()) continue;
    ranking::addOnce(standing.tied, ranking::disputedIn(states[i], 1));
    if (ranking::followsOrderShown(states[i])) ranking::addOnce(standing.copied, orders.back());
    ranking::addAgreement(states[i], standing.agreement, standing.byItem);
  }
  return {{rounds.advance(standing, orders).toState()}};
}

/// A round's replies are matched to its windows by dealing them again, so the windows must have the size that they had.
Task planRanking(const Problem& problem) {
  constexpr size_t kTakenByWording = 723;
  const size_t room = std::max(problem.contextTokens, kTakenByWording + 100) - kTakenByWording;
  const auto items =
      std::make_shared<const ranking::Items>(problem, Field(ranking::Items::makePlan(problem, room, tokensOf), "plan"));
  Task task = planRankingOf(problem, items);
  task.plan = {};
  task.start = task.start.without("shufflesInput");
  task.prompter = std::make_shared<RankingPrompter>(items);
  task.parser = std::make_shared<RankingParser>(problem.reading, items);
  task.selectors["tally"] = [tally = task.selectors["tally"]](States states) {
    for (size_t i = 1; i < states.size(); ++i) states[i] = states[i].with({{"current", listInCurrent(states[i])}});
    return tally(states);
  };
  task.selectors["place"] = [rounds = roundsOf(problem, *items)](const States& states) {
    return placeItems(rounds, states);
  };
  return task;
}

}  // namespace

std::optional<Task> plan(const std::string& task, const Problem& problem) {
  if (task == "sorting") return planSorting(problem);
  if (task == "set_intersection") return planSetIntersection(problem);
  if (task == "keyword_counting") return planKeywordCounting(problem);
  if (task == "ranking") return planRanking(problem);
  return task == "doc_merge" ? std::optional(planDocMerge(problem)) : std::nullopt;
}

}  // namespace thoughtgraph::format_1
