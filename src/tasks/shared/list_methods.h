#pragma once

#include <string>

#include "../../core/numbers.h"
#include "../../graph/shapes.h"
#include "problem.h"

/// What the methods of sorting and of set intersection share.
namespace thoughtgraph {

/// The list that a state holds under a key, as an array or, for the paper's interface, as text; empty if it holds none.
Numbers listIn(const State& state, std::string_view key);

/// How a list differs from the one that it should be, whatever their order.
struct ListDifference {
  Numbers missing;
  Numbers extra;

  ListDifference(Numbers wanted, Numbers given);
  size_t size() const { return missing.size() + extra.size(); }
};

/// "Missing: 3, 3, 8. ", or nothing for no numbers.
std::string faultSentence(std::string_view fault, const Numbers& numbers);

/// The check "covers": the parts' shares, under `shareKey`, are together the list under `wholeKey`.
Check coversCheck(std::string wholeKey, std::string shareKey);

/// The check "fits": the answer is not so long that a prompt to correct it would outgrow the context.
Check fitsCheck(size_t tokens);

/// The most tokens of input that `auto` puts in one prompt. The prompt to correct it must also hold an attempt of
/// twice that size, and leave room for a reply.
size_t listTokens(const Problem& problem, std::string_view correctingWording);

/// The most numbers of one list that `auto` puts in a prompt.
inline size_t listPartSize(const Problem& problem) { return problem.partSize.value_or(32); }

/// The tokens of a number and the comma after it.
size_t tokensOf(double number);

/// The graphs that do not split: "io", "cot", "tot" and "tot2". The paper's settings for 32, 64 and 128 numbers
/// serve up to 32, up to 64, and beyond; `totSamples` and `tot2Rounds` are those for beyond.
Shapes unsplitListGraph(const std::string& method, size_t size, size_t totSamples, size_t tot2Rounds);

}  // namespace thoughtgraph
