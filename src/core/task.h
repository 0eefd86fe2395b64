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
#include "value.h"

namespace thoughtgraph {

struct Verdict {
  bool ok = true;
  std::string message;  ///< what is wrong, in words that a model can act on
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
  std::shared_ptr<const Prompter> prompter;
  std::shared_ptr<const Parser> parser;
  std::map<std::string, Scorer> scorers;
  std::map<std::string, Check> checks;
  std::map<std::string, Selector> selectors;
  /// Gives the answer from the states that the graph ends with, of which there may be none.
  std::function<Conclusion(const States&)> conclude;
  /// Which of "generate", "aggregate", "improve", "score" and "validate" it cannot put to a model.
  std::vector<std::string> missingPrompts;
  /// The answer of a run that has not ended.
  Value blankAnswer;
};

}  // namespace thoughtgraph
