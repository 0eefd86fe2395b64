#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../core/field.h"
#include "../core/task.h"

namespace thoughtgraph {

enum class Operation : uint8_t {
  Generate,
  Aggregate,
  Improve,
  Score,
  ValidateAndImprove,
  KeepBestN,
  KeepValid,
  Selector,
  GroundTruth,
  Map,
  Reduce,
  Repeat,
};

/// "keep_best_n".
std::string_view nameOf(Operation operation);

struct Graph;

/// One node of a graph. docs/writing-a-task.md says which settings each operation takes.
struct Node {
  /// Among a node's predecessors, the graph's own input.
  static constexpr size_t kInput = SIZE_MAX;

  std::string id;
  Operation operation = Operation::Generate;
  std::vector<size_t> after;  ///< indices of earlier nodes

  size_t samples = 1;
  size_t branches = 1;
  size_t retries = 0;
  size_t count = 1;  ///< `n`, `tries` or `times`
  std::string by;
  std::string check;  ///< `check` or `until`
  std::string fallback;
  std::string step;      ///< the task's step that it asks; empty for the one named after its purpose
  std::string repair;    ///< the same for the corrections of `validate_and_improve`
  std::string controls;  ///< the selector that makes the cases by which its judge is tested
  bool together = false;
  bool optional = false;
  bool lowestIsBest = false;
  std::shared_ptr<const Graph> graph;
  std::shared_ptr<const Graph> root;

  /// The name of the step that it uses for this purpose.
  std::string stepFor(Purpose purpose) const;
};

/// Each node follows only earlier ones, and the last gives the graph's output.
struct Graph {
  std::vector<Node> nodes;
};

/// What a problem's options change in every node.
struct GraphSettings {
  size_t mostSamples = kAnyCount;
  size_t retries = 2;
};

/// Throws `invalid_graph`, naming the node. With a task, each name in a node must be one of the task's.
Graph parseGraph(const Value& data, const GraphSettings& settings, const Task* task);

/// Whether any node of a graph's JSON, at any depth, names a step.
bool namesAStep(const Value& graph);

}  // namespace thoughtgraph
