#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "../core/task.h"
#include "records.h"

namespace thoughtgraph {

class Evaluation;
class JournalReader;
class JournalWriter;
struct Ledger;
struct RunSetup;
struct SavedRun;

enum class Status : uint8_t { Done, Incomplete, Waiting };

struct Result {
  Status status = Status::Waiting;
  Value answer;
  Value evidence;
  Notes notes;
  Usage usage;
};
Value toValue(const Result& result);

/// A problem being solved. A run does no I/O: it hands out requests and takes replies, in any order.
///
///     while (run.status() == Status::Waiting) {
///       for (const Request* request : run.pending()) run.answer(request->id, model(request->prompt.text()));
///     }
///
/// Its whole state is a graph and a ledger of replies and of what the task's code returned. An Evaluation takes the
/// graph as far as the ledger allows. A reply moves that evaluation on; opening a saved run or replacing a reply
/// starts a new one, which finds in the ledger all that has not changed.
class Run {
 public:
  /// Gives the code for a problem, or null if it is not at hand. The problem of a saved run comes with its `plan`, if
  /// it has one, and in format 1 with its `graph`.
  using TaskSource = std::function<std::shared_ptr<const Task>(const Value& problem)>;

  /// `problem` is kept for saving; the run itself reads only the options `samples`, `retries` and `contextTokens`.
  Run(Value problem, const std::shared_ptr<const Task>& task);
  /// Opens a saved run, or the whole text of a journal.
  static Run open(std::string_view text, const TaskSource& source);
  /// Opens the journal that has been read, and goes on with it. `other` is a run whose replies are to be taken over.
  static Run resume(JournalReader& journal, const TaskSource& source, const Run* other = nullptr);

  Run(Run&&) noexcept;
  Run& operator=(Run&&) noexcept;
  ~Run();

  /// All that can be asked now, in order of id. The pointers last until a reply is replaced.
  std::vector<const Request*> pending() const;

  /// An unknown or repeated id throws and changes nothing. The reply to a check is {"ok": …, "message": …} as JSON.
  void answer(const std::string& id, const Reply& given);
  void answer(const std::string& id, std::string text) { answer(id, replyFrom({std::move(text), "reply"})); }
  void fail(const std::string& id, const std::string& message);

  /// `answer` in two halves, between which a journal can be stored: a reply that has been received is in the journal's
  /// lines, and not yet in the run. `prompt` is what was asked, or null for the request as it stands. A reply that is
  /// `noAnswer`, or whose request no longer waits with that prompt, is only kept, as it has been paid for.
  void receive(const std::string& id, Value prompt, const Reply& given, bool noAnswer = false);
  /// Throws if a limit has stopped the run, though only once it has kept them all.
  void useReceived();

  /// Takes another reply for a request that has one. Only the requests whose prompts change are asked again.
  void replace(const std::string& id, const Reply& given);

  /// Adds the replies that only `other`, a run of the same problem, has. They replace any that this run has instead.
  void takeRepliesOf(const Run& other);

  /// Starts a journal with all that the run has so far. Each later change is added to it.
  void startJournal();
  void endJournal();
  /// Null unless the run has one.
  JournalWriter* journal() { return journal_.get(); }

  /// Throws `unknown_task` if the run was opened without the code that it needs to go on.
  void requireTask() const;

  Status status() const;
  Result result() const;
  /// {"answer", "evidence"} from the thoughts so far. Null if the run has ended, or if its task cannot tell.
  Value answerSoFar() const;
  /// With `takePiece`, it gives only what that has not taken.
  std::string save(const std::function<void(std::string_view)>& takePiece = {}) const;

  const Value& problem() const;
  const Value& graph() const;
  const Ledger& ledger() const { return *ledger_; }
  /// For views of the run: see views.h.
  const Evaluation& evaluation() const { return *evaluation_; }

 private:
  Run(RunSetup setup, std::shared_ptr<const Task> task, Ledger ledger);
  static Run of(SavedRun saved, const TaskSource& source);
  void evaluate();
  /// Takes those that the last pass did not reach out of the ledger, and gives their ids.
  std::vector<std::string> dropUnusedSteps();
  void keepJournal(std::unique_ptr<JournalWriter> journal);
  void replaceExchange(const std::string& id, const Value& prompt, const Reply& reply);

  struct Received {
    std::string id;
    Value prompt;
    Reply reply;
    bool noAnswer;
  };
  void use(const Received& received);

  std::unique_ptr<const RunSetup> setup_;
  std::shared_ptr<const Task> task_;
  std::unique_ptr<const Graph> graph_;
  std::unique_ptr<Ledger> ledger_;
  std::unique_ptr<Evaluation> evaluation_;
  std::unique_ptr<JournalWriter> journal_;
  std::deque<Received> received_;
};

}  // namespace thoughtgraph
