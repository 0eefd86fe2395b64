#pragma once

#include <cstddef>
#include <string>

#include "../core/value.h"

namespace thoughtgraph {

/// How a method tells better from worse: by a scorer that counts errors, or else by the model's ratings.
struct Scoring {
  std::string errors;
  size_t ratings = 1;
};

/// Writes a graph's JSON, node after node, from the shapes that the methods share.
class Shapes {
 public:
  explicit Shapes(Scoring scoring = {}) : scoring_(std::move(scoring)) {}

  /// A node that follows the last one, unless its settings have `after`.
  Shapes& add(const std::string& id, const char* operation, const Value::Object& settings = {});

  /// Scores the last node's thoughts as `id`_score.
  Shapes& score(const std::string& id);

  /// Scores the last node's thoughts, and keeps the best as `id`_best.
  Shapes& keepBest(const std::string& id, size_t count = 1);

  /// The best of `samples` replies to a generate or aggregate prompt.
  Shapes& bestOf(const std::string& id, const char* operation, size_t samples);

  /// The best of `samples` merges. If none can be read, the selector "merge" keeps the two sides from being lost.
  Shapes& bestMerge(size_t samples);

  /// The best of the last node's thoughts, which have been scored, and `samples` attempts to do better.
  Shapes& challenge(const std::string& id, const char* operation, size_t samples, const Value::Object& settings = {});

  /// `rounds` times the best of `samples` corrections, in which the incumbent competes.
  Shapes& refine(size_t samples, size_t rounds = 1);

  /// Asks the model for a split that passes the check "covers", and otherwise has the selector "split" make it.
  Shapes& split();

  /// Until the check passes, at most `tries` times: asks for a correction, saying what is wrong, and keeps the better.
  /// `settings` are for the node that corrects.
  Shapes& repair(const std::string& check, size_t tries, const Value::Object& settings = {});

  Shapes& map(const std::string& id, const Shapes& each);
  Shapes& reduce(const std::string& id, const Shapes& pair);
  Shapes& reduce(const std::string& id, const Shapes& pair, const Shapes& root);

  /// An empty graph that scores as this one does.
  Shapes inner() const { return Shapes(scoring_); }

  Value build() const;

 private:
  Value lastId() const { return nodes_.empty() ? "input" : nodes_.back()["id"]; }
  Value::Object scoreSettings() const;
  Value::Object keepSettings(size_t count) const;

  Scoring scoring_;
  Value::Array nodes_;
};

}  // namespace thoughtgraph
