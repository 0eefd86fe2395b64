#pragma once

#include <string>
#include <string_view>

#include "shared_values.h"
#include "stored_entries.h"

/// The saved-run format, which docs/saved-runs.md describes.
namespace thoughtgraph {

std::string writeSavedRun(const RunSetup& setup, const Ledger& ledger, const TakePiece& takePiece);

/// Throws `damaged_run`, `newer_format` or `limit_exceeded`.
SavedRun readSavedRun(std::string_view text);

/// The JSON of a file that a user opens, with the errors of readSavedRun.
Value parseSavedJson(std::string_view text);

}  // namespace thoughtgraph
