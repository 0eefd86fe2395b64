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

/// One pass through a graph: the thoughts and requests so far, and the means by which operations make more.
class Evaluation {
 public:
  struct Remark {
    Note note;
    bool isLoss;  ///< the run cannot end `done`
  };

  struct NaturalOrder {
    bool operator()(std::string_view a, std::string_view b) const { return naturallyBefore(a, b); }
  };

  /// Without a task, the pass goes as far as the ledger reaches.
  Evaluation(const Task* task, Ledger& ledger) : task_(task), ledger_(ledger) {}

  /// Sets the first thought on its way through the graph.
  void begin(const Graph& graph);

  /// Gives a waiting request its reply, and does all that follows from it.
  void deliver(Request& request, const Reply& reply);

  // For operations.

  Step& addStep(std::string id, std::string order, const Node& node);
  const Unit& addUnit(const Step& step, const std::string& place, const Entries& entries);
  Thought& addThought(std::string id, const Unit& unit, State state, const Request* request = nullptr);
  void addRequest(Request added);
  void remark(const std::string& step, Note note, bool isLoss);

  /// What the task's code gives for `input`, from the ledger if it is there. Null if the code threw or is not at
  /// hand; then the caller goes no further, so that a later pass with working code can.
  const Value* call(const std::string& id, const Value& input, const std::function<Value(const Task&)>& code);

  /// A thought that failed its last check is a loss if the run builds on it.
  void remarkOnFailedChecks(const std::string& step, const Entries& entries);

  Flows flows;
  std::deque<Step> steps;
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
  std::deque<Unit> units_;
};

States statesOf(const Entries& entries);

}  // namespace thoughtgraph
