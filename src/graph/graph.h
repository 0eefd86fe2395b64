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

/// One node of a graph. docs/graphs.md says which settings each operation takes.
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
  bool together = false;
  bool optional = false;
  bool lowestIsBest = false;
  std::shared_ptr<const Graph> graph;
  std::shared_ptr<const Graph> root;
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

/// Throws `invalid_graph`, naming the node. With a task, the scorers, checks and selectors must be among its own.
Graph parseGraph(const Value& data, const GraphSettings& settings, const Task* task);

}  // namespace thoughtgraph
