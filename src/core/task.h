#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "note.h"
#include "parser.h"
#include "prompter.h"
#include "step.h"
#include "value.h"

namespace thoughtgraph {

struct Verdict {
  bool ok = true;
  std::string message;  ///< what is wrong, in words that a model can act on
  /// Nobody could tell: neither a pass nor a failure. `ok` is then false, and `message` says why.
  bool unknown = false;
};

struct Selection {
  States states;
  Notes notes;
};

struct Conclusion {
  Value answer;
  Value evidence;
  Notes notes;
  bool complete = true;  ///< whether every check that the task can make has passed
};

/// A score for each state.
using Scorer = std::function<std::vector<double>(const States&)>;
/// Judges one state, or all the states of one reply. With no verdict, the run hands the check out as a request.
using Check = std::function<std::optional<Verdict>(const States&)>;
/// Picks among states, or makes new ones, in code.
using Selector = std::function<Selection(const States&)>;

/// One problem, ready to run: where to start, the graph, and the code that the graph's nodes name.
/// All of that code must give the same result whenever it is given the same states.
struct Task {
  State start;
  Value graph;
  /// The paper's interface. If both are set, they serve each node for which `steps` has nothing.
  std::shared_ptr<const Prompter> prompter;
  std::shared_ptr<const Parser> parser;
  std::map<std::string, Scorer> scorers;
  std::map<std::string, Check> checks;
  std::map<std::string, Selector> selectors;
  /// Gives the answer from the states that the graph ends with, of which there may be none.
  std::function<Conclusion(const States&)> conclude;
  /// Which of "generate", "aggregate", "improve", "score" and "validate" the prompter and the parser lack.
  std::vector<std::string> missingPrompts;
  /// The answer of a run that has not ended.
  Value blankAnswer;
  std::map<std::string, NamedStep> steps;
  /// How the input was cut up. It is saved with the run, and comes back as the problem's `plan`, so that states can
  /// refer to its parts by index whatever becomes of the code that cut them.
  Value plan;
  /// `conclude` compares the answer with the input, so a thought that failed or went unrated on the way does not count
  /// against it.
  bool verifiesAnswer = false;
  /// If set, gives the answer of a run that still waits, from the states of all its thoughts, each after its parents.
  std::function<Conclusion(const States&)> answerSoFar;
};

}  // namespace thoughtgraph
