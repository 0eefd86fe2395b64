#pragma once

#include <string>
#include <string_view>

#include "ledger.h"

/// The saved-run format, which docs/saved-runs.md describes.
namespace thoughtgraph {

inline constexpr size_t kNewestFormat = 2;

/// What a run starts from.
struct RunSetup {
  Value problem;
  Value graph;
  Value plan;
  /// A run stays in the format in which it began, since its replies follow from the rules of that format.
  size_t format = kNewestFormat;
};

struct SavedRun {
  RunSetup setup;
  Ledger ledger;  ///< `used` says which replies the run was using
};

std::string writeSavedRun(const RunSetup& setup, const Ledger& ledger);

/// Throws `damaged_run`, `newer_format` or `limit_exceeded`.
SavedRun readSavedRun(std::string_view text);

/// The JSON of a file that a user opens, with the errors of readSavedRun.
Value parseSavedJson(std::string_view text);

inline constexpr const char* kDamagedRun = "damaged_run";

}  // namespace thoughtgraph
