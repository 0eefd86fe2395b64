#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../core/field.h"
#include "../graph/graph.h"

/// What a run keeps of its progress.
namespace thoughtgraph {

struct Reply {
  Value text = "";
  bool truncated = false;
  bool refused = false;
  bool failed = false;  ///< there was no reply, and `text` says why
  std::optional<double> promptTokens;
  std::optional<double> completionTokens;
  std::optional<double> cost;
  /// What the caller's prices gave, where the provider billed more. A budget allows for that from then on.
  std::optional<double> expectedCost;
  bool promptCut = false;  ///< the server did not read the whole prompt
};

/// Reads a string, or {text, truncated?, refused?, failed?, promptCut?, usage?: {promptTokens?, completionTokens?,
/// cost?, expectedCost?}}.
Reply replyFrom(const Field& reply);
Value toValue(const Reply& reply);

struct Usage {
  size_t replies = 0;
  double promptTokens = 0;
  double completionTokens = 0;
  double cost = 0;
  bool estimated = false;  ///< some replies came without token counts
  size_t unpriced = 0;     ///< replies whose cost is not known, and so is not in `cost`
};
Value toValue(const Usage& usage);

struct Flow;
class JudgeTest;

/// A node at one place in the run: a node inside `map` is a Step for each thought.
struct Step {
  std::string id;
  std::string order;  ///< in natural order, each step comes after those that feed it
  const Node* node = nullptr;
  Flow* output = nullptr;
  Value path;                            ///< an array with a level for each node that holds this one: see Place::level
  std::shared_ptr<JudgeTest> judgeTest;  ///< if the node has `controls`
};

/// Which use of a node something is.
struct Place {
  /// Which of the node's input thoughts, as "2" or "2.0"; empty if there can be only one.
  std::string index;
  /// Of a loop, from 1.
  size_t round = 0;
  bool isControl = false;

  /// "2~1", as it stands in an id.
  std::string label() const;
  /// {node, operation, index?, round?, control?}: the same as data, so that nobody has to parse an id.
  Value level(const Node& node) const;
};

/// One use of a Step: on one thought, or on all of them together.
struct Unit {
  std::string id;
  const Step* step = nullptr;
  States states;
  Value parents;     ///< the ids of the thoughts that have those states
  size_t depth = 0;  ///< one more than the deepest of them
  Place place;
  /// Samples often say the same, and then share one reading and its states.
  mutable std::vector<std::pair<Value, Value>> readings;
};

struct Request {
  std::string id;
  Purpose purpose = Purpose::Generate;
  const Unit* unit = nullptr;
  Value prompt;  ///< for a check, the states as JSON
  size_t sample = 0;
  std::optional<Reply> reply;
  Value notes;  ///< from reading the reply
  Value span;   ///< of the answer in the reply
  std::function<void(Request&)> onReply;
  Value schema;  ///< of the reply, within what every provider takes; null where the reply is free text
  bool forJudge = false;
};

enum class Fate : uint8_t { Kept, Beaten, Rejected };

struct Thought {
  std::string id;
  const Unit* unit = nullptr;  ///< null for the first thought
  const Request* request = nullptr;
  State state;  ///< null if the reply could not be read
  Fate fate = Fate::Kept;
  std::optional<double> score;
  std::optional<bool> valid;
  Value fault;                   ///< why it was rejected, failed its check, or could not be checked
  bool undecided = false;        ///< its last check had no verdict
  std::optional<uint32_t> part;  ///< which of several thoughts from one reply or selector

  size_t depth() const { return unit ? unit->depth : 0; }
};

}  // namespace thoughtgraph
