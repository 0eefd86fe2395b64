#pragma once

#include <optional>

#include "../../src/core/error.h"
#include "../../src/run/journal_reader.h"
#include "../../src/run/run.h"
#include "bridge.h"

namespace thoughtgraph::bridge {

/// A run that JavaScript holds. A constructor cannot report an error, so it is empty until `create` or `open`. The
/// methods take the arguments of those in lib/run.ts.
class BoundRun {
 public:
  Value create(const Arguments& arguments);
  Value open(const Arguments& arguments);

  Value answer(const Arguments& arguments);
  Value fail(const Arguments& arguments);
  Value replace(const Arguments& arguments);

  /// One turn of `solve`: takes `afresh`, and then arrivals: the id, the reply, the prompt or null, and `noAnswer`, as
  /// for Run::receive. Gives [requests, error]: those that have come up since the last turn, or all if `afresh`, each
  /// group of samples as {prompt, promptTokens, ids, schema?, role?, check?}; and the first refusal, if any.
  Value exchange(const Arguments& arguments);
  Value paidReplies(const Arguments& arguments);

  /// Takes the next lines of a journal, and whether they are its first.
  Value readJournal(const Arguments& arguments);
  /// Goes on with the journal that was read. It must be of the run that is held, or else of the problem, if one is
  /// given.
  Value resumeJournal(const Arguments& arguments);
  Value startJournal(const Arguments& arguments);
  Value endJournal(const Arguments& arguments);
  /// Takes whether the lines that it last gave are stored, and then arrivals, which the next `exchange` puts into the
  /// run. Gives the lines to store next, as one text.
  Value journalLines(const Arguments& arguments);

  Value pending(const Arguments& arguments);
  Value result(const Arguments& arguments);
  Value answerSoFar(const Arguments& arguments);
  Value thoughts(const Arguments& arguments);
  Value requests(const Arguments& arguments);
  Value steps(const Arguments& arguments);
  Value problem(const Arguments& arguments);
  Value graph(const Arguments& arguments);
  Value estimate(const Arguments& arguments);
  Value save(const Arguments& arguments);
  Value exportReferenceGraph(const Arguments& arguments);

 private:
  Value announce();
  void receive(const Arguments& arguments);

  std::optional<Run> run_;
  std::optional<JournalReader> reader_;
  std::optional<Error> refusal_;  ///< the first since the last turn
  size_t announced_ = 0;          ///< how many of its requests `solve` has been told of
};

}  // namespace thoughtgraph::bridge
