#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../core/error.h"
#include "../core/task.h"
#include "flow.h"
#include "ledger.h"

namespace thoughtgraph {

/// How a run works, and its nouns.
///
/// A *graph* is data: *nodes*, each with an operation. An Evaluation is one pass through it. It has no loop that
/// visits the nodes in turn. Instead each node is wired up at once, and does its work when its input is there:
///
/// - A Thought is a state, made by a reply or by the task's code.
/// - An Entry is a thought on its way from node to node, with the score and the verdict that it has so far.
/// - A Flow is what comes out of a node: a tree of entries in which some branches are still waiting. Since a place in
///   the tree is fixed before its thought arrives, the order in which replies come changes nothing.
/// - A Step is a node at one place in the run. A node inside `map` is a Step for each part. It is not the task's
///   NamedStep, which is the prompt and the reading that the node uses.
/// - A Unit is one use of a Step: on one thought, or on all its thoughts together.
/// - A Question is a Unit's prompt. It sends a Request for each sample, and asks again while no reply can be used.
/// - The Ledger holds every reply, and all that the task's code returned. A pass takes from it whatever it can, which
///   is how a saved run is opened and how a reply is replaced.
class Evaluation {
 public:
  struct Remark {
    Note note;
    bool isLoss;  ///< the run cannot end `done`
  };

  struct NaturalOrder {
    bool operator()(std::string_view a, std::string_view b) const { return naturallyBefore(a, b); }
  };

  struct Settings {
    /// What the caller says that a prompt must fit in.
    std::optional<size_t> contextTokens;
    /// The saved replies of a run that began in format 1 follow from that format's rules: what has no verdict is
    /// corrected or dropped, and only a thought's own last check counts in a choice.
    bool isFormat1 = false;
  };

  /// Without a task, the pass goes as far as the ledger reaches.
  Evaluation(const Task* task, Ledger& ledger, Settings settings) : settings(settings), task_(task), ledger_(ledger) {}

  /// Sets the first thought on its way through the graph.
  void begin(const Graph& graph);

  /// Gives a waiting request its reply, and does all that follows from it.
  void deliver(Request& request, const Reply& reply);

  // For operations.

  Unit& addUnit(const Step& step, Place place, const Entries& entries);
  Thought& addThought(std::string id, const Unit& unit, State state, const Request* request = nullptr);
  void addRequest(Request added);
  void remark(const std::string& step, Note note, bool isLoss);

  /// What the task's code gives for `input`, from the ledger if it is there. Null if the code threw or is not at
  /// hand; then the caller goes no further, so that a later pass with working code can.
  const Value* call(const std::string& id, const Value& input, const std::function<Value(const Task&)>& code);

  bool countsAsFailed(const Entry& entry) const {
    return entry.valid == false || (entry.failure && settings.isFormat1);
  }
  bool verifiesAnswer() const { return task_ && task_->verifiesAnswer; }

  const Settings settings;
  Flows flows;
  std::deque<Step> steps;
  std::deque<Unit> units;
  std::deque<Thought> thoughts;
  std::deque<Request> requests;
  std::map<std::string_view, Request*, NaturalOrder> waiting;
  std::vector<Remark> remarks;
  Value blankAnswer;
  std::optional<Value> conclusion;
  std::optional<Error> halt;  ///< the limit that stopped the pass

 private:
  void work();
  void conclude(const Entries& entries);

  const Task* task_;
  Ledger& ledger_;
};

States statesOf(const Entries& entries);

}  // namespace thoughtgraph
