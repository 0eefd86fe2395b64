#include "saved_run.h"

#include "../core/error.h"
#include "../core/json.h"
#include "../core/limits.h"
#include "shared_values.h"

namespace thoughtgraph {
namespace {

constexpr std::string_view kKind = "thoughtgraph run";
constexpr size_t kOwnDepth = 16;

void requireWithinSavedLimit(size_t bytes) {
  if (bytes > limits::kSavedRunBytes) limitExceeded("The saved run is larger than the limit of 256 MB");
}

/// One entry to a line, so that two saved runs can be compared.
std::string& newLine(std::string& out) {
  requireWithinSavedLimit(out.size());
  return out += out.back() == '[' ? "\n" : ",\n";
}

const char* tableKey(size_t format) { return format == 1 ? "texts" : "shared"; }

Value entryFor(const std::string& id, const Ledger::Exchange& exchange) {
  Value::Object entry{
      {"id", id}, {exchange.isCheck ? "check" : "prompt", exchange.prompt}, {"reply", toValue(exchange.reply)}};
  if (!exchange.used) entry.emplace_back("unused", exchange.replaced ? "replaced" : "superseded");
  return entry;
}

void readExchange(const Field& entry, Ledger& ledger) {
  const bool isCheck = entry.object().has("check");
  const Field prompt = entry[isCheck ? "check" : "prompt"];
  prompt.text();
  const bool used = !entry["unused"].present();
  const bool replaced = !used && entry["unused"].oneOf({"replaced", "superseded"}) == "replaced";
  const std::string id = entry["id"].text();
  if (!replaced && ledger.find(id, prompt.value())) entry.fail("repeats the reply to \"" + excerpt(id) + "\"");
  ledger.exchanges[id].push_back({prompt.value(), replyFrom(entry["reply"]), isCheck, replaced, used});
}

/// The run takes a step's output on trust, so its shape is checked here.
void readCall(const Field& entry, Ledger& ledger) {
  const std::string id = entry["id"].text();
  const Field output = entry["output"];
  const std::string_view kind = std::string_view(id).substr(0, id.find(' '));
  const bool isRetry = contains(id, '#');
  if (kind == "prompt") (output.value().isObject() && !isRetry ? output["prompt"] : output).text();
  if (kind == "score") output.numbers();
  if (kind == "start") output["state"].object();
  if (kind == "select") output["states"].items();
  if (kind == "result") output["complete"].flag();
  if (kind == "check" && !output["deferred"].present()) output["ok"].flag();
  if (kind == "read" && !output["value"].present()) output["fault"].text();
  if (!output.present()) output.expected("there");
  if (!ledger.calls.emplace(id, Ledger::Call{output.value()}).second) entry.fail("repeats \"" + excerpt(id) + "\"");
}

}  // namespace

std::string writeSavedRun(const RunSetup& setup, const Ledger& ledger) {
  SharingWriter writer(setup.format == 1 ? SharingWriter::kOnlyTexts : SharingWriter::kUsual);
  std::string out = toJson(Value::object({{"kind", kKind}, {"format", setup.format}}));
  out.back() = ',';
  writer.append(out += "\"problem\":", setup.problem);
  writer.append(out += ",\n\"graph\":", setup.graph);
  if (!setup.plan.isNull()) writer.append(out += ",\n\"plan\":", setup.plan);

  out += ",\n\"replies\":[";
  for (const auto* each : inOrder(ledger.exchanges)) {
    for (const Ledger::Exchange& exchange : each->second) writer.append(newLine(out), entryFor(each->first, exchange));
  }
  out += "],\n\"steps\":[";
  for (const auto* call : inOrder(ledger.calls)) {
    writer.append(newLine(out), Value::object({{"id", call->first}, {"output", call->second.output}}));
  }
  out.append("],\n\"").append(tableKey(setup.format)).append("\":[");
  for (size_t i = 0; i < writer.entryCount(); ++i) writer.appendEntry(newLine(out), i);
  out += "]}\n";
  requireWithinSavedLimit(out.size());
  return out;
}

Value parseSavedJson(std::string_view text) {
  requireWithinSavedLimit(text.size());
  try {
    return parseWrappedJson(text, kOwnDepth);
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
  const size_t format = file["format"].integer(1, kAnyCount);
  if (format > kNewestFormat) {
    throw Error("newer_format", "The run was saved in format " + std::to_string(format) +
                                    ", and this version reads up to format " + std::to_string(kNewestFormat) +
                                    ". Update thoughtgraph to open it");
  }
  const SharingReader reader(file[tableKey(format)]);
  const auto unpacked = [&](const Field& packed) { return Field(reader.read(packed), packed.name(), kDamagedRun); };

  SavedRun saved{
      {unpacked(file["problem"]).object(), unpacked(file["graph"]).object(), reader.read(file["plan"]), format}};
  unpacked(file["problem"])["task"].text();
  for (const Field& entry : file["replies"].items()) readExchange(unpacked(entry), saved.ledger);
  for (const Field& entry : file["steps"].items()) readCall(unpacked(entry), saved.ledger);
  return saved;
}

}  // namespace thoughtgraph
