#include "stored_entries.h"

#include "../core/error.h"

namespace thoughtgraph {

size_t formatIn(const Field& format, size_t newest, std::string_view what) {
  const size_t number = format.integer(1, kAnyCount);
  if (number <= newest) return number;
  throw Error("newer_format", std::string(what) + " in format " + std::to_string(number) +
                                  ", and this version reads up to format " + std::to_string(newest) +
                                  ". Update thoughtgraph to open it");
}

Field unpacked(const SharingReader& shared, const Field& packed) {
  return {shared.read(packed), packed.name(), kDamagedRun};
}

RunSetup setupIn(const Field& file, const SharingReader& shared, size_t format) {
  const Field problem = unpacked(shared, file["problem"]);
  problem["task"].text();
  return {problem.value(), unpacked(shared, file["graph"]).object(), shared.read(file["plan"]), format};
}

Value entryFor(const std::string& id, const Ledger::Exchange& exchange) {
  return Value::object(
      {{"id", id}, {exchange.isCheck ? "check" : "prompt", exchange.prompt}, {"reply", toValue(exchange.reply)}});
}

Ledger::Exchange exchangeIn(const Field& entry) {
  const bool isCheck = entry.object().has("check");
  const Field prompt = entry[isCheck ? "check" : "prompt"];
  prompt.text();
  const bool replaced = entry["unused"].present() && entry["unused"].oneOf({"replaced", "superseded"}) == "replaced";
  return {prompt.value(), replyFrom(entry["reply"]), isCheck, replaced};
}

const Value& outputIn(const Field& entry) {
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
  return entry.value()["output"];
}

}  // namespace thoughtgraph
