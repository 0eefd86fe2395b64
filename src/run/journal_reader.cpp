#include "journal_reader.h"

#include "../core/error.h"
#include "../core/json.h"

namespace thoughtgraph {
namespace {

/// Null if the line is not JSON.
Value parseLine(std::string_view text) {
  try {
    return parseWrappedJson(text, kStoredDepth);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

bool isJournal(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return trim(text).starts_with(R"({"kind":")" + std::string(kJournalKind) + '"');
}

void JournalReader::read(std::string_view lines) {
  for (const std::string_view line : split(lines, '\n')) {
    if (!trim(line).empty()) readLine(line);
  }
}

void JournalReader::readFile(std::string_view text) {
  const size_t lastBreak = text.rfind('\n', text.find_last_not_of("\r\n"));
  const bool isTorn = lastBreak != std::string_view::npos && parseLine(text.substr(lastBreak)).isNull();
  read(isTorn ? text.substr(0, lastBreak) : text);
}

SavedRun& JournalReader::run() {
  if (lineCount_ == 0) throw Error(kDamagedRun, "The journal is empty");
  return run_;
}

void JournalReader::readLine(std::string_view text) {
  const Value json = parseLine(text);
  if (lineCount_ == 0 && json["kind"].text() != kJournalKind) {
    throw Error(kDamagedRun, "This is not the journal of a run, or its first line is damaged");
  }
  const Field line(json, "The journal is damaged: line " + std::to_string(lineCount_ + 1), kDamagedRun);
  if (!json.isObject()) line.fail("is not a JSON object");
  lineCount_ == 0 ? readHeader(line) : readChanges(line);
  ++lineCount_;
}

void JournalReader::readHeader(const Field& line) {
  formatIn(line["format"], kJournalFormat, "The journal was written");
  shared_.extend(line["shared"].orElse(Value::array()));
  run_.setup = setupIn(line, shared_, formatIn(line["runFormat"], kNewestFormat, "The journal's run was begun"));
}

void JournalReader::readChanges(const Field& line) {
  // References to shared values count from the start, so after a lost line they would name the wrong texts.
  if (line["line"].number() != static_cast<double>(lineCount_ + 1)) {
    line.fail("has the number " + formatNumber(line["line"].number()) + ", so a line is missing or repeated");
  }
  Ledger& ledger = run_.ledger;
  const auto listed = [&](std::string_view key) { return line[key].orElse(Value::array()); };
  shared_.extend(listed("shared"));
  for (const Field& packed : listed("steps").items()) {
    const Field step = unpacked(shared_, packed);
    ledger.calls[step["id"].text()] = {outputIn(step)};
  }
  for (const std::string& id : unpacked(shared_, listed("forget")).texts()) ledger.calls.erase(id);
  if (!line["id"].present()) return;

  Ledger::Exchange exchange =
      exchangeIn(unpacked(shared_, {line.value().without("shared").without("steps"), line.name(), kDamagedRun}));
  const std::string id = line["id"].text();
  if (Ledger::Exchange* earlier = exchange.replaced ? nullptr : ledger.find(id, exchange.prompt)) {
    (line["replaces"].orElse(false).flag() ? earlier->replaced : exchange.replaced) = true;
  }
  ledger.exchanges[id].push_back(std::move(exchange));
}

}  // namespace thoughtgraph
