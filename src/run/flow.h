#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "records.h"

namespace thoughtgraph {

/// A thought that failed its check, or that could not be checked.
struct Failure {
  const Thought* thought;
  const Node* checker;
  Value reason;
  bool undecided;
};
using Failures = std::vector<Failure>;

/// A thought on its way through the graph, with what the nodes so far have found out about it.
struct Entry {
  Thought* thought = nullptr;
  std::optional<double> score;
  std::optional<bool> valid;  ///< by its last check; none if that had no verdict
  std::optional<bool> solved;
  bool unrated = false;                    ///< a rating was asked for, and no reply could be used
  std::shared_ptr<const Failure> failure;  ///< unless it passed its last check
  /// The failures of the thoughts that this one was built from. Each counts until this thought gets the same check.
  std::shared_ptr<const Failures> inherited;

  bool isUndecided() const { return failure && failure->undecided; }
};
using Entries = std::vector<Entry>;

/// The thoughts that come out of a node, as a tree that fills in while replies arrive. A thought's place in the
/// tree, not its time of arrival, gives its order and the ids of what is made from it.
struct Flow {
  enum class Kind : uint8_t {
    Waiting,
    Leaf,
    List,
    Either,  ///< a list of which at most one child holds thoughts, so that their places need no index
    Branch,  ///< the output of one pass through `map`, which `reduce` takes as one operand
  };

  Kind kind = Kind::Waiting;
  Entry entry;
  std::vector<Flow*> children;
  std::vector<std::function<void()>> waiters;
};

/// Makes and owns flows. Callbacks run from a queue, in drain(), so that no graph can overflow the stack.
class Flows {
 public:
  Flow* waiting();
  Flow* leaf(Entry entry);
  Flow* list(std::vector<Flow*> children, Flow::Kind kind = Flow::Kind::List);
  Flow* listOf(const Entries& entries);

  /// Makes a waiting flow the same as `source`, as soon as that has a shape.
  void resolve(Flow* waiting, Flow* source);

  /// The flow with each thought replaced as soon as it arrives. `place` is unique within the flow.
  using Replace = std::function<Flow*(const Entry& entry, const std::string& place)>;
  Flow* each(Flow* flow, Replace replace);

  /// Calls back when every thought of the flow has arrived.
  void whenComplete(Flow* flow, std::function<void(Entries)> then);

  /// Calls back when it is known which branches, or lone thoughts, the flow has. They may still be at work.
  void whenBranched(Flow* flow, std::function<void(std::vector<Flow*>)> then);

  void later(std::function<void()> work) { queue_.push_back(std::move(work)); }
  void drain();

  /// Nested loops can work for ever without asking anything, so flows are limited. Each request raises the limit.
  void allowForRequest() { mostFlows_ += 100; }

  /// The thoughts that have arrived so far.
  static Entries arrived(const Flow* flow);

 private:
  struct Walk;

  void when(Flow* flow, std::function<void()> work);
  void settle(Flow* flow);
  Flow* replaced(Flow* flow, const std::shared_ptr<const Replace>& replace, std::string place);
  void resume(const std::shared_ptr<Walk>& walk);

  size_t mostFlows_ = 3'000'000;
  std::deque<Flow> flows_;
  std::deque<std::function<void()>> queue_;
};

}  // namespace thoughtgraph
