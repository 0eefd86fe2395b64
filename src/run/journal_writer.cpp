#include "journal_writer.h"

#include "../core/json.h"
#include "../core/limits.h"

namespace thoughtgraph {
namespace {

constexpr size_t kBatchBytes = 4 * limits::kMegabyte;
/// A step may bring a long prompt with it.
constexpr size_t kMostStepsInALine = 32;

}  // namespace

JournalWriter::JournalWriter(const RunSetup& setup, const Ledger& ledger) {
  Value::Object header{{"kind", kJournalKind},
                       {"format", kJournalFormat},
                       {"runFormat", setup.format},
                       {"problem", setup.problem},
                       {"graph", setup.graph}};
  if (!setup.plan.isNull()) header.emplace_back("plan", setup.plan);
  changes_.push_back({std::move(header)});
  for (const auto* call : inOrder(ledger.calls)) addStep(call->first, call->second.output);
  for (const auto* each : inOrder(ledger.exchanges)) {
    for (const Ledger::Exchange& exchange : each->second) addReply(each->first, exchange);
  }
}

JournalWriter::JournalWriter(const JournalReader& read)
    : shared_(read.shared()), sharedWritten_(shared_.entryCount()), linesWritten_(read.lineCount()) {}

void JournalWriter::addStep(const std::string& id, const Value& output) {
  changes_.push_back({Value::object({{"id", id}, {"output", output}}), true});
}

void JournalWriter::addReply(const std::string& id, const Ledger::Exchange& exchange) {
  const Value entry = entryFor(id, exchange);
  changes_.push_back({exchange.replaced ? entry.with({{"unused", "replaced"}}) : entry});
}

void JournalWriter::addReplacement(const std::string& id, const Ledger::Exchange& exchange,
                                   const std::vector<std::string>& outdated) {
  changes_.push_back({entryFor(id, exchange).with({{"replaces", true}, {"forget", Value::arrayOf(outdated)}})});
}

void JournalWriter::forgetSteps(const std::vector<std::string>& ids) {
  if (!ids.empty()) changes_.push_back({Value::object({{"forget", Value::arrayOf(ids)}})});
}

const std::string& JournalWriter::unstoredLines() {
  while (!changes_.empty() && lines_.size() < kBatchBytes) writeLine();
  return lines_;
}

void JournalWriter::markStored() {
  lines_.clear();
  if (lines_.capacity() > limits::kMegabyte) std::string().swap(lines_);
}

// The writer moves on only at the end, so that the line can be made again if memory runs out.
void JournalWriter::writeLine() {
  size_t steps = 0;
  while (steps < changes_.size() && steps < kMostStepsInALine && changes_[steps].isStep) ++steps;
  const bool hasEnding = steps < changes_.size() && !changes_[steps].isStep;

  std::string line = "{";
  if (linesWritten_ > 0) line.append("\"line\":").append(std::to_string(linesWritten_ + 1));
  const auto key = [&](std::string_view name) -> std::string& {
    return line.append(line.size() > 1 ? ",\"" : "\"").append(name).append("\":");
  };
  if (hasEnding) {
    for (const auto& [name, member] : changes_[steps].entry.members()) {
      // A reply is written inline, to stay readable. A prompt is stored once, and shared by its samples and step.
      if (name == "reply" || name == "id") {
        appendJson(key(name), member);
      } else if (member.isString()) {
        shared_.appendShared(key(name), member);
      } else {
        shared_.append(key(name), member);
      }
    }
  }
  for (size_t i = 0; i < steps; ++i) shared_.append(i == 0 ? key("steps") += '[' : line += ',', changes_[i].entry);
  if (steps > 0) line += ']';
  for (size_t i = sharedWritten_; i < shared_.entryCount(); ++i) {
    shared_.appendEntry(i == sharedWritten_ ? key("shared") += '[' : line += ',', i);
  }
  line += shared_.entryCount() > sharedWritten_ ? "]}\n" : "}\n";

  lines_ += line;
  sharedWritten_ = shared_.entryCount();
  ++linesWritten_;
  for (size_t done = steps + (hasEnding ? 1 : 0); done > 0; --done) changes_.pop_front();
}

}  // namespace thoughtgraph
