#pragma once

#include <string>

#include "evaluation.h"

/// The operations of a graph. Each takes the flow of its predecessors and returns its own, which fills in later.
namespace thoughtgraph {

/// Where in the run a graph stands: what its steps' ids and orders start with.
struct Scope {
  std::string id;
  std::string order;
  Value path;  ///< as a Step has it
};

Flow* runGraph(Evaluation& evaluation, const Graph& graph, const Scope& scope, Flow* input);

// making.cpp

/// New thoughts from a generate, aggregate or improve prompt about `entries`.
Flow* makeThoughts(Evaluation& evaluation, const Unit& unit, const Entries& entries, Purpose purpose);
/// What the named selector makes of `entries`.
Flow* selectThoughts(Evaluation& evaluation, const Unit& unit, const Entries& entries, const std::string& selector);

// marking.cpp

/// Throws unless there is a finite number for each of `count` states.
Value checkedScores(const Value& scores, size_t count);
Flow* scoreThoughts(Evaluation& evaluation, const Unit& unit, Entries entries);
/// The entry, marked by the node's check, or by the model if it has none.
Flow* validateThought(Evaluation& evaluation, const Unit& unit, const Entry& entry);
Flow* gradeThought(Evaluation& evaluation, const Unit& unit, const Entry& entry);
Flow* keepBest(Evaluation& evaluation, const Step& step, Entries entries);

}  // namespace thoughtgraph
