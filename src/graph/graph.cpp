#include "graph.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "../core/text.h"

namespace thoughtgraph {
namespace {

constexpr const char* kInvalidGraph = "invalid_graph";
constexpr size_t kMostNodes = 10'000;
constexpr size_t kDeepestNesting = 16;
constexpr size_t kMostSamples = 10'000;
constexpr size_t kMostRounds = 1000;
constexpr size_t kLongestId = 64;

struct Signature {
  std::string_view name;
  std::string_view keys;
};

// In the order of Operation.
constexpr auto kSignatures = std::to_array<Signature>({
    {"generate", "step samples branches retries check together fallback optional"},
    {"aggregate", "step samples retries check together fallback optional"},
    {"improve", "step samples retries check fallback optional"},
    {"score", "by step samples retries together optional"},
    {"validate_and_improve", "check step repair controls samples retries tries"},
    {"keep_best_n", "n best"},
    {"keep_valid", ""},
    {"selector", "by"},
    {"ground_truth", "check"},
    {"map", "graph"},
    {"reduce", "graph root"},
    {"repeat", "graph until times"},
});

template <typename Functions>
std::string namesIn(const Functions& functions) {
  std::vector<std::string> names;
  names.reserve(functions.size());
  for (const auto& entry : functions) names.push_back(entry.first);
  return names.empty() ? "none" : join(names, ", ");
}

class GraphReader {
 public:
  GraphReader(const GraphSettings& settings, const Task* task) : settings_(settings), task_(task) {}

  Graph read(const Field& data, const std::string& scope) {
    data.allowOnly({"nodes"});
    if (++depth_ > kDeepestNesting) data.fail("is nested deeper than the limit of 16 graphs");
    const std::vector<Field> nodes = data["nodes"].items();
    if (nodes.empty()) data["nodes"].fail("is empty; a graph needs at least one node");
    nodeCount_ += nodes.size();
    if (nodeCount_ > kMostNodes) data.fail("has more nodes than the limit of 10,000");

    Graph graph;
    Places places{{"input", Node::kInput}};
    std::vector<bool> isUsed(nodes.size());
    for (const Field& entry : nodes) {
      Node node = readNode(entry, scope, places);
      for (const size_t earlier : node.after) {
        if (earlier != Node::kInput) isUsed[earlier] = true;
      }
      places.emplace(node.id, graph.nodes.size());
      graph.nodes.push_back(std::move(node));
    }
    for (size_t i = 0; i + 1 < nodes.size(); ++i) {
      if (!isUsed[i]) named(nodes[i], scope + graph.nodes[i].id).fail("leads nowhere: no later node has it in `after`");
    }
    --depth_;
    return graph;
  }

 private:
  using Places = std::unordered_map<std::string, size_t>;

  static Field named(const Field& node, const std::string& path) {
    return {node.value(), "node \"" + path + "\"", kInvalidGraph};
  }

  static std::string readId(const Field& id, const Places& places) {
    const std::string& text = id.text();
    const auto isPlain = [](char c) { return isAlphanumeric(c) || c == '_' || c == '-'; };
    if (text.empty() || text.size() > kLongestId || !std::ranges::all_of(text, isPlain)) {
      id.expected("up to 64 letters, digits, \"_\" and \"-\"");
    }
    if (places.contains(text)) id.fail("is \"" + text + "\", which is already taken");
    return text;
  }

  static Operation readOperation(const Field& node) {
    std::vector<std::string> names;
    names.reserve(kSignatures.size());
    for (const Signature& signature : kSignatures) names.emplace_back(signature.name);
    const auto index = static_cast<size_t>(std::ranges::find(names, node["op"].oneOf(names)) - names.begin());
    std::vector<std::string> keys{"id", "op", "after"};
    for (const std::string_view key : split(kSignatures[index].keys, ' ')) {
      if (!key.empty()) keys.emplace_back(key);
    }
    node.allowOnly(keys);
    return static_cast<Operation>(index);
  }

  static std::vector<size_t> readPredecessors(const Field& after, const Places& places) {
    if (!after.present()) return {places.size() == 1 ? Node::kInput : places.size() - 2};
    std::vector<size_t> indices;
    for (const std::string& id : after.texts()) {
      const auto place = places.find(id);
      if (place == places.end()) after.fail("names \"" + excerpt(id) + "\", which is not an earlier node of its graph");
      if (std::ranges::find(indices, place->second) != indices.end()) after.fail("names \"" + id + "\" twice");
      indices.push_back(place->second);
    }
    if (indices.empty()) after.fail("is empty; for the graph's input, name \"input\"");
    return indices;
  }

  template <typename Functions>
  std::string readName(const Field& name, Functions Task::* functions, const char* kind, bool required) const {
    if (!name.present() && !required) return {};
    if (name.text().empty()) name.expected(std::string("the name of a ") + kind);
    if (task_ && !(task_->*functions).contains(name.text())) {
      name.fail("is \"" + excerpt(name.text()) + "\", but the task has no such " + kind + "; it has " +
                namesIn(task_->*functions));
    }
    return name.text();
  }

  void requirePrompts(const Node& node, const Field& data) const {
    const auto require = [&](Purpose purpose) {
      const std::string name = node.stepFor(purpose);
      if (!task_ || task_->steps.contains(name)) return;
      const bool hasFiveMethods = task_->prompter && task_->parser;
      if (hasFiveMethods && std::ranges::find(task_->missingPrompts, name) == task_->missingPrompts.end()) return;
      data.fail("needs the task's \"" + name + "\" prompt and a way to read its reply, which the task lacks" +
                (task_->steps.empty() ? "" : ". Name one of its steps: " + namesIn(task_->steps)));
    };
    if (node.operation == Operation::Generate) require(Purpose::Generate);
    if (node.operation == Operation::Aggregate) require(Purpose::Aggregate);
    if (node.operation == Operation::Improve) require(Purpose::Improve);
    if (node.operation == Operation::Score && node.by.empty()) require(Purpose::Score);
    if (node.operation != Operation::ValidateAndImprove) return;
    if (node.check.empty()) require(Purpose::Validate);
    if (node.count > 0) require(Purpose::Improve);
  }

  Node readNode(const Field& entry, const std::string& scope, const Places& places) {
    Node node;
    node.id = readId(entry["id"], places);
    const Field data = named(entry, scope + node.id);
    const Operation operation = node.operation = readOperation(data);
    node.after = readPredecessors(data["after"], places);

    const auto setting = [&](const char* key, size_t fallback, size_t least, size_t most) {
      return data.value().has(key) ? data[key].integer(least, most) : fallback;
    };
    const auto flag = [&](const char* key) { return data.value().has(key) && data[key].flag(); };
    node.samples = std::min(setting("samples", 1, 1, kMostSamples), settings_.mostSamples);
    node.branches = setting("branches", 1, 1, kMostSamples);
    node.retries = setting("retries", settings_.retries, 0, kMostRounds);
    node.together = flag("together");
    node.optional = flag("optional");
    node.fallback = readName(data["fallback"], &Task::selectors, "selector", false);
    node.check = readName(data[operation == Operation::Repeat ? "until" : "check"], &Task::checks, "check",
                          operation == Operation::Repeat || operation == Operation::GroundTruth);

    node.step = readName(data["step"], &Task::steps, "step", false);
    node.repair = readName(data["repair"], &Task::steps, "step", false);
    node.controls = readName(data["controls"], &Task::selectors, "selector", false);
    if (operation == Operation::Score) node.by = readName(data["by"], &Task::scorers, "scorer", false);
    if (operation == Operation::Selector) node.by = readName(data["by"], &Task::selectors, "selector", true);
    if (operation == Operation::ValidateAndImprove) node.count = setting("tries", 3, 0, kMostRounds);
    if (operation == Operation::Repeat) node.count = data["times"].integer(1, kMostRounds);
    if (operation == Operation::KeepBestN) {
      node.count = setting("n", 1, 1, kAnyCount);
      node.lowestIsBest = data["best"].orElse("highest").oneOf({"highest", "lowest"}) == "lowest";
    }
    const bool isByCode = !node.by.empty() || (operation == Operation::ValidateAndImprove && !node.check.empty());
    if (isByCode && (!node.step.empty() || !node.controls.empty())) {
      data.fail("judges by code, so it takes neither the `step` nor the `controls` of a model judge");
    }
    requirePrompts(node, data);
    const std::string inner = scope + node.id + "/";
    if (operation >= Operation::Map) node.graph = std::make_shared<Graph>(read(data["graph"], inner));
    if (data.value().has("root")) node.root = std::make_shared<Graph>(read(data["root"], inner));
    return node;
  }

  const GraphSettings& settings_;
  const Task* task_;
  size_t depth_ = 0;
  size_t nodeCount_ = 0;
};

}  // namespace

std::string_view nameOf(Operation operation) { return kSignatures.at(static_cast<size_t>(operation)).name; }

std::string Node::stepFor(Purpose purpose) const {
  const std::string& named = operation == Operation::ValidateAndImprove && purpose == Purpose::Improve ? repair : step;
  return named.empty() ? nameOf(purpose) : named;
}

bool namesAStep(const Value& graph) {
  return std::ranges::any_of(graph["nodes"].items(), [](const Value& node) {
    return node.has("step") || node.has("repair") || namesAStep(node["graph"]) || namesAStep(node["root"]);
  });
}

Graph parseGraph(const Value& data, const GraphSettings& settings, const Task* task) {
  return GraphReader(settings, task).read(Field(data, "graph", kInvalidGraph), "");
}

}  // namespace thoughtgraph
