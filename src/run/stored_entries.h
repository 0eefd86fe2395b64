#pragma once

#include <string>
#include <string_view>

#include "ledger.h"
#include "shared_values.h"

/// What a saved run and a journal have in common: the setup, and an entry for each reply and each step.
namespace thoughtgraph {

inline constexpr size_t kNewestFormat = 2;
inline constexpr const char* kDamagedRun = "damaged_run";
/// The levels of nesting that a file may wrap around a caller's value.
inline constexpr size_t kStoredDepth = 16;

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
  Ledger ledger;  ///< `used` says which replies the run was using, where that is known
};

/// Throws `newer_format` past `newest`. `what` starts the message, as in "The run was saved".
size_t formatIn(const Field& format, size_t newest, std::string_view what);

/// The field, with each reference to a shared value replaced by that value.
Field unpacked(const SharingReader& shared, const Field& packed);

RunSetup setupIn(const Field& file, const SharingReader& shared, size_t format);

/// {id, prompt or check, reply}
Value entryFor(const std::string& id, const Ledger::Exchange& exchange);
Ledger::Exchange exchangeIn(const Field& entry);

/// The output in a step's {id, output}. The run takes it on trust, so its shape is checked here.
const Value& outputIn(const Field& entry);

}  // namespace thoughtgraph
