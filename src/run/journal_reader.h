#pragma once

#include <string_view>

#include "stored_entries.h"

namespace thoughtgraph {

inline constexpr std::string_view kJournalKind = "thoughtgraph journal";
inline constexpr size_t kJournalFormat = 1;

/// Whether the text starts as a journal does.
bool isJournal(std::string_view text);

/// Rebuilds a run's setup and ledger from the lines of its journal. Throws `damaged_run` or `newer_format`.
class JournalReader {
 public:
  /// Takes the next lines. A long journal can come in several pieces, each of whole lines.
  void read(std::string_view lines);
  /// Takes a whole journal, whose last line may be torn.
  void readFile(std::string_view text);

  size_t lineCount() const { return lineCount_; }
  const SharingReader& shared() const { return shared_; }
  /// Throws if no line has been read.
  SavedRun& run();

 private:
  void readLine(std::string_view text);
  void readHeader(const Field& line);
  void readChanges(const Field& line);

  SavedRun run_;
  SharingReader shared_;
  size_t lineCount_ = 0;
};

}  // namespace thoughtgraph
