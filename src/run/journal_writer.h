#pragma once

#include <deque>
#include <string>
#include <vector>

#include "journal_reader.h"

namespace thoughtgraph {

/// Turns a run's changes into the lines of its journal, which docs/journal.md describes. The caller stores them:
///
///     while (!journal.unstoredLines().empty()) {
///       file << journal.unstoredLines() << std::flush;
///       journal.markStored();
///     }
///
/// The run may stop after any line, so each line leaves a journal that opens. Steps may lag behind the replies, since
/// the task's code can give them again.
class JournalWriter {
 public:
  /// Starts a journal, with all that the ledger has.
  JournalWriter(const RunSetup& setup, const Ledger& ledger);
  /// Goes on with one that has been read.
  explicit JournalWriter(const JournalReader& read);

  void addStep(const std::string& id, const Value& output);
  void addReply(const std::string& id, const Ledger::Exchange& exchange);
  /// The reply takes the place of the one that its request had, and in the same line the steps `outdated` are dropped.
  void addReplacement(const std::string& id, const Ledger::Exchange& exchange,
                      const std::vector<std::string>& outdated);
  void forgetSteps(const std::vector<std::string>& ids);

  /// The next lines, each with its line break; empty if all are stored. They come a few megabytes at a time.
  const std::string& unstoredLines();
  /// Until this is called, unstoredLines starts with the same lines again.
  void markStored();

 private:
  /// A step, which shares its line with what follows it; or else the members that end a line.
  struct Change {
    Value entry;
    bool isStep = false;
  };

  void writeLine();

  SharingWriter shared_;
  size_t sharedWritten_ = 0;
  size_t linesWritten_ = 0;
  std::deque<Change> changes_;
  std::string lines_;
};

}  // namespace thoughtgraph
