#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.h"
#include "core/tokens.h"
#include "tasks/ranking/read_ranking.h"
#include "tasks/ranking/rounds.h"
#include "tasks/runs.h"
#include "tasks/simulated_model.h"

namespace thoughtgraph::ranking {
namespace {

/// Goes through the rounds with a judge in place of the model, and gives the order that they end with.
Ids rankedBy(const Rounds& rounds, const Ids& start, const std::function<Ids(Ids)>& judge) {
  Standing standing;
  standing.groups = {start};
  while (standing.open() > 0) {
    std::vector<Ids> orders;
    for (const Ids& window : rounds.deal(standing).windows) {
      EXPECT_LE(window.size(), rounds.windowSize);
      orders.push_back(judge(window));
    }
    standing = Standing(rounds.advance(standing, orders).toState());
  }
  Ids order;
  for (const Ids& group : standing.groups) order.push_back(group.front());
  return order;
}

Ids ascending(Ids ids) {
  std::ranges::sort(ids);
  return ids;
}

TEST(Ranking, IsExactForAnySizeAndAnyOrderOfTheInput) {
  Random random(1);
  for (size_t trial = 0; trial < 300; ++trial) {
    const size_t count = 1 + random.below(150);
    const Rounds rounds{2 + random.below(24), trial % 2 == 0 ? count : 1 + random.below(count)};
    Ids start = firstIds(count);
    if (trial % 5 == 0) std::ranges::reverse(start);
    if (trial % 5 > 1) random.shuffle(start);
    ASSERT_EQ(rankedBy(rounds, start, ascending), firstIds(rounds.top)) << "trial " << trial;
  }
}

TEST(Ranking, LosesNoItemToAJudgeThatGuessesOrFails) {
  Random random(2);
  const auto judge = [&](Ids ids) {
    random.shuffle(ids);
    return random.chance(0.2) ? Ids() : ids;
  };
  for (size_t trial = 0; trial < 300; ++trial) {
    const size_t count = 1 + random.below(150);
    const Rounds rounds{2 + random.below(24), trial % 2 == 0 ? count : 1 + random.below(count)};
    const Ids order = ascending(rankedBy(rounds, firstIds(count), judge));
    ASSERT_EQ(order.size(), rounds.top) << "trial " << trial;
    ASSERT_TRUE(std::ranges::adjacent_find(order) == order.end()) << "trial " << trial;
  }
}

TEST(Ranking, NoPromptOutgrowsTheContext) {
  Value::Array items;
  for (size_t i = 0; i < 60; ++i) items.emplace_back(std::to_string(i) + " " + std::string(i * i, '7'));
  for (const size_t context : {1000, 2000, 8192}) {
    auto run = createRun(Value::object({{"task", "ranking"},
                                        {"input", Value::object({{"items", items}, {"criterion", "lowest"}})},
                                        {"options", Value::object({{"contextTokens", context}})}}));
    while (run.status() == Status::Waiting) {
      for (const Request* request : run.pending()) {
        const std::string reply = SimulatedModel{3, 0.2}.reply(request->id, request->prompt.text());
        ASSERT_LE(estimateTokens(request->prompt.text()) + estimateTokens(reply), context);
        run.answer(request->id, reply);
      }
    }
    EXPECT_EQ(run.result().answer.items().size(), items.size());
  }
}

TEST(Ranking, ReadsOnlyPermutationsFromAnyText) {
  const std::vector<std::string> pieces{"1",  "2",  "3",     "[", "]", ", ", " > ", "\n",
                                        ". ", "- ", "Item ", "a", "(", "**", " "};
  Random random(3);
  size_t read = 0;
  for (size_t trial = 0; trial < 20'000; ++trial) {
    std::string reply;
    for (size_t left = random.below(16); left > 0; --left) reply += pieces[random.below(pieces.size())];
    auto found = readRanking(reply, {"a", "a"});
    if (!found.value) continue;
    ++read;
    sortNumbers(*found.value);
    ASSERT_EQ(*found.value, Numbers({1, 2})) << reply;
    ASSERT_LE(found.span.end, reply.size()) << reply;
  }
  EXPECT_GT(read, 0U);
}

}  // namespace
}  // namespace thoughtgraph::ranking
