#include "views.h"

#include <algorithm>
#include <array>

#include "evaluation.h"

namespace thoughtgraph {
namespace {

Value converted(const Value& span, const Request& request, const SpanUnits& units) {
  const std::string& reply = request.reply->text.text();
  const auto offset = [&](const char* key) {
    return static_cast<size_t>(std::clamp(span[key].number(), 0.0, static_cast<double>(reply.size())));
  };
  const Span bytes{offset("start"), std::max(offset("start"), offset("end"))};
  return toValue(units ? units(bytes, reply) : bytes);
}

Value::Object placeOf(const std::string& id, const Unit& unit) {
  return {{"id", id}, {"step", unit.id}, {"operation", nameOf(unit.step->node->operation)}, {"parents", unit.parents}};
}

/// What was asked and answered, and the notes from reading it.
Value::Array addExchange(Value::Object& members, const Request& request, const SpanUnits& units) {
  members.emplace_back("prompt", request.prompt);
  if (!request.reply) return {};
  if (!request.reply->failed) members.emplace_back("reply", request.reply->text);
  if (!request.span.isNull()) members.emplace_back("span", converted(request.span, request, units));
  Value::Array notes = request.notes.items();
  for (Value& note : notes) {
    if (note.has("span")) note = note.with({{"span", converted(note["span"], request, units)}});
  }
  return notes;
}

Value toValue(const Thought& thought, const SpanUnits& units) {
  constexpr auto kFates = std::to_array({"kept", "beaten", "rejected"});
  Value::Object members =
      thought.unit ? placeOf(thought.id, *thought.unit)
                   : Value::Object{
                         {"id", thought.id}, {"step", thought.id}, {"operation", "input"}, {"parents", Value::array()}};
  members.emplace_back("status", kFates.at(static_cast<size_t>(thought.fate)));
  members.emplace_back("kept", thought.fate == Fate::Kept);
  if (!thought.state.isNull()) members.emplace_back("state", thought.state);
  if (thought.score) members.emplace_back("score", *thought.score);
  if (thought.valid) members.emplace_back("valid", *thought.valid);
  Value::Array notes;
  if (thought.request) {
    members.emplace_back("requestId", thought.request->id);
    notes = addExchange(members, *thought.request, units);
  }
  if (!thought.state.isNull() && !thought.fault.text().empty())
    notes.push_back(toValue(Note{"check_failed", thought.fault.text()}));
  members.emplace_back("notes", std::move(notes));
  return members;
}

struct Row {
  size_t depth;
  std::string_view id;
  Value value;
};

Value inOrder(std::vector<Row> rows) {
  stableSort(rows, [](const Row& a, const Row& b) {
    return a.depth != b.depth ? a.depth < b.depth : naturallyBefore(a.id, b.id);
  });
  Value::Array values;
  values.reserve(rows.size());
  for (Row& row : rows) values.push_back(std::move(row.value));
  return values;
}

}  // namespace

Value toValue(const Request& request, const SpanUnits& units) {
  constexpr auto kPurposes = std::to_array({"generate", "aggregate", "improve", "score", "validate", "check"});
  Value::Object members = placeOf(request.id, *request.unit);
  members.emplace_back("kind", kPurposes.at(static_cast<size_t>(request.purpose)));
  if (request.purpose == Purpose::Check) members.emplace_back("check", request.unit->step->node->check);
  Value::Array notes = addExchange(members, request, units);
  if (request.reply) members.emplace_back("notes", std::move(notes));
  return members;
}

Value thoughtsOf(const Run& run, const SpanUnits& units) {
  std::vector<Row> rows;
  for (const Thought& thought : run.evaluation().thoughts)
    rows.push_back({thought.depth(), thought.id, toValue(thought, units)});
  for (const Request* request : run.pending()) {
    if (request->purpose > Purpose::Improve) continue;
    const Value coming = toValue(Thought{request->id, request->unit, request}, units);
    rows.push_back({request->unit->depth, request->id, coming.with({{"status", "waiting"}, {"kept", false}})});
  }
  return inOrder(std::move(rows));
}

Value requestsOf(const Run& run, const SpanUnits& units) {
  std::vector<Row> rows;
  for (const Request& request : run.evaluation().requests) rows.push_back({0, request.id, toValue(request, units)});
  return inOrder(std::move(rows));
}

}  // namespace thoughtgraph
