#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "plan.h"

/// Joins the readings of a document, which overlap, so that each thing is there once.
namespace thoughtgraph::extraction {

struct Row {
  struct Doubt : Fault {
    /// The stretch whose reading had the fault.
    Span stretch;
    /// That stretch has been read again since.
    bool isWithdrawn = false;
    /// That reading gave a new value in its place.
    bool isReplaced = false;
  };

  bool has(size_t field, const Value& value) const;

  std::optional<Span> anchor;
  /// For each field, its distinct values, in the order in which they were found.
  std::vector<std::vector<Finding>> values;
  std::vector<Doubt> doubts;
  std::unordered_set<std::string> keys;
};

struct DocumentRows {
  /// Takes a document's state, which has the state of each of its parts as `parts`.
  DocumentRows(const State& state, const Plan& plan);

  size_t document;
  /// In the order of the text. Without `each`, there is one.
  std::vector<Row> rows;
  /// What was said of things of which nothing could be found.
  std::vector<Row::Doubt> strays;
  /// The stretches that have had no usable reply.
  std::vector<Span> unread;
};

}  // namespace thoughtgraph::extraction
