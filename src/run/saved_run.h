#pragma once

#include <string>
#include <string_view>

#include "ledger.h"

/// The saved-run format, which docs/saved-runs.md describes.
namespace thoughtgraph {

struct SavedRun {
  Value problem;
  Value graph;
  Ledger ledger;  ///< `used` says which replies the run was using
};

std::string writeSavedRun(const Value& problem, const Value& graph, const Ledger& ledger);

/// Throws `damaged_run`, `newer_format` or `limit_exceeded`.
SavedRun readSavedRun(std::string_view text);

/// The JSON of a file that a user opens, with the errors of readSavedRun.
Value parseSavedJson(std::string_view text);

inline constexpr const char* kDamagedRun = "damaged_run";

}  // namespace thoughtgraph
