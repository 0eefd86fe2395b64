#include "saved_run.h"

#include "../core/error.h"
#include "../core/json.h"
#include "../core/limits.h"

namespace thoughtgraph {
namespace {

constexpr std::string_view kKind = "thoughtgraph run";

void requireWithinSavedLimit(size_t bytes) {
  if (bytes > limits::kSavedRunBytes) limitExceeded("The saved run is larger than the limit of 256 MB");
}

const char* tableKey(size_t format) { return format == 1 ? "texts" : "shared"; }

Value savedEntryFor(const std::string& id, const Ledger::Exchange& exchange) {
  const Value entry = entryFor(id, exchange);
  return exchange.used ? entry : entry.with({{"unused", exchange.replaced ? "replaced" : "superseded"}});
}

void readExchange(const Field& entry, Ledger& ledger) {
  Ledger::Exchange exchange = exchangeIn(entry);
  exchange.used = !entry["unused"].present();
  const std::string id = entry["id"].text();
  if (!exchange.replaced && ledger.find(id, exchange.prompt))
    entry.fail("repeats the reply to \"" + excerpt(id) + "\"");
  ledger.exchanges[id].push_back(std::move(exchange));
}

void readCall(const Field& entry, Ledger& ledger) {
  const std::string id = entry["id"].text();
  if (!ledger.calls.emplace(id, Ledger::Call{outputIn(entry)}).second) entry.fail("repeats \"" + excerpt(id) + "\"");
}

}  // namespace

std::string writeSavedRun(const RunSetup& setup, const Ledger& ledger, const TakePiece& takePiece) {
  SharingWriter writer(setup.format == 1 ? SharingWriter::kOnlyTexts : SharingWriter::kUsual);
  std::string out = toJson(Value::object({{"kind", kKind}, {"format", setup.format}}));
  out.back() = ',';
  size_t taken = 0;
  // One entry to a line, so that two saved runs can be compared.
  const auto newLine = [&]() -> std::string& {
    requireWithinSavedLimit(taken + out.size());
    out += out.back() == '[' ? "\n" : ",\n";
    if (!takePiece || out.size() < kPieceBytes) return out;
    takePiece(out);
    taken += out.size();
    out.clear();
    return out;
  };
  writer.append(out += "\"problem\":", setup.problem);
  writer.append(out += ",\n\"graph\":", setup.graph);
  if (!setup.plan.isNull()) writer.append(out += ",\n\"plan\":", setup.plan);

  out += ",\n\"replies\":[";
  for (const auto* each : inOrder(ledger.exchanges)) {
    for (const Ledger::Exchange& exchange : each->second)
      writer.append(newLine(), savedEntryFor(each->first, exchange));
  }
  out += "],\n\"steps\":[";
  for (const auto* call : inOrder(ledger.calls)) {
    writer.append(newLine(), Value::object({{"id", call->first}, {"output", call->second.output}}));
  }
  out.append("],\n\"").append(tableKey(setup.format)).append("\":[");
  for (size_t i = 0; i < writer.entryCount(); ++i) writer.appendEntry(newLine(), i);
  out += "]}\n";
  requireWithinSavedLimit(taken + out.size());
  return out;
}

Value parseSavedJson(std::string_view text) {
  requireWithinSavedLimit(text.size());
  try {
    return parseWrappedJson(text, kStoredDepth);
  } catch (const Error& error) {
    if (error.code() != "invalid_json") throw;
    throw Error(kDamagedRun, std::string("The file is damaged, cut short, or no saved run: it is ") + error.what());
  }
}

SavedRun readSavedRun(std::string_view text) {
  const Value json = parseSavedJson(text);
  if (json["kind"].text() != kKind) {
    const bool isReference = !json.items().empty() && json.items()[0].has("operation");
    throw Error(kDamagedRun, isReference ? "This is a graph saved by the paper's code; open it with openReferenceGraph"
                                         : "This JSON is not a saved run");
  }
  const Field file(json, "The saved run is damaged: run", kDamagedRun);
  const size_t format = formatIn(file["format"], kNewestFormat, "The run was saved");
  const SharingReader shared(file[tableKey(format)]);
  SavedRun saved{setupIn(file, shared, format)};
  for (const Field& entry : file["replies"].items()) readExchange(unpacked(shared, entry), saved.ledger);
  for (const Field& entry : file["steps"].items()) readCall(unpacked(shared, entry), saved.ledger);
  return saved;
}

}  // namespace thoughtgraph
