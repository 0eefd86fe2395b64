#include "tally.h"

#include <algorithm>

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "asking.h"

namespace thoughtgraph::classification {
namespace {

/// The votes of each item, sample after sample.
Value::Array allVotes(const Plan& plan, const States& states) {
  Value::Array all(plan.texts.size() * plan.samples);
  for (const State& state : states) {
    if (!state.has("votes")) continue;
    const Indices& items = plan.parts[indexIn(state, "part", plan.parts.size())];
    const size_t sample = indexIn(state, "sample", plan.samples);
    const Value::Array votes = votesIn(state, plan);
    for (size_t place = 0; place < items.size(); ++place) {
      if (!votes[place].isNull()) all[(items[place] * plan.samples) + sample] = votes[place];
    }
  }
  return all;
}

struct Winner {
  Value vote;
  size_t count = 0;
};

/// The earlier sample wins a tie.
Winner winnerOf(const Value::Array& votes) {
  Winner best;
  for (const Value& vote : votes) {
    const auto count = static_cast<size_t>(std::ranges::count(votes, vote));
    if (!vote.isNull() && count > best.count) best = {vote, count};
    if (2 * best.count > votes.size()) break;
  }
  return best;
}

Value labelOf(const Value& vote) { return vote.isBool() ? Value() : vote; }

/// `item 4 ("My card has not…") and 2 more`.
std::string named(const Indices& items, const Plan& plan) {
  constexpr size_t kMostNamed = 5;
  constexpr size_t kExcerptBytes = 40;
  std::vector<std::string> names(items.size());
  for (size_t i = 0; i < std::min(items.size(), kMostNamed); ++i) {
    const std::string text = excerpt(unescapeTags(plan.texts[items[i]]), kExcerptBytes);
    names[i] = "item " + std::to_string(items[i] + 1) + (text.empty() ? "" : " (\"" + text + "\")");
  }
  return listed(names, kMostNamed);
}

}  // namespace

Conclusion tally(const Plan& plan, const States& states) {
  const Value::Array all = allVotes(plan, states);
  Value::Array answer;
  Value::Array disputes;
  Indices unanswered;
  Indices unsure;
  Indices blank;
  Indices missing;
  Indices noneFits;
  Indices shortened;
  Indices outvoted;
  Indices split;
  for (size_t item = 0; item < plan.texts.size(); ++item) {
    const Value* first = all.data() + (plan.firstLike[item] * plan.samples);
    Value::Array votes(first, first + plan.samples);
    const Winner winner = winnerOf(votes);
    answer.push_back(labelOf(winner.vote));
    if (answer.back().isNull()) {
      unanswered.push_back(item);
      (plan.texts[item].empty() ? blank : winner.count == 0 ? missing : noneFits).push_back(item);
    }
    const bool isDisputed = winner.count > 0 && winner.count < plan.samples;
    if (isDisputed) {
      (2 * winner.count > plan.samples ? outvoted : split).push_back(item);
      for (Value& vote : votes) vote = labelOf(vote);
      disputes.push_back(Value::object({{"item", item}, {"labels", std::move(votes)}}));
    }
    const bool isShortened = plan.isShortened(item);
    if (isShortened) shortened.push_back(item);
    if (isDisputed || isShortened) unsure.push_back(item);
  }

  Conclusion conclusion{std::move(answer), Value::object({{"unanswered", Value::arrayOf(unanswered)},
                                                          {"noneFits", Value::arrayOf(noneFits)},
                                                          {"unsure", Value::arrayOf(unsure)},
                                                          {"votes", std::move(disputes)},
                                                          {"shortened", Value::arrayOf(shortened)}})};
  const auto note = [&](const char* code, const Indices& items, const char* what) {
    if (!items.empty())
      conclusion.notes.push_back({code, what + counted(items.size(), "item") + ": " + named(items, plan) + "."});
  };
  note("unanswered", missing, "No reply gave a usable label for ");
  note("none_fits", noneFits, "The model says that no label fits ");
  note("empty_item", blank, "There is no text to label in ");
  note("shortened", shortened, "The model's context has room for only the start of ");
  note("unsure", split, "No label has a majority of the samples for ");
  note("unsure", outvoted, "Most samples agree, but not all, on ");
  conclusion.complete = unanswered.empty() && shortened.empty() && split.empty();
  return conclusion;
}

}  // namespace thoughtgraph::classification
