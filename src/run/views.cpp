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
struct Exchange {
  const Request* request = nullptr;
  Value::Object members;
  Value::Array notes;
};

Exchange exchangeOf(const Request* request, const SpanUnits& units) {
  if (!request) return {};
  Exchange exchange{request, {{"prompt", request->prompt}}, request->notes.items()};
  if (request->reply && !request->reply->failed) exchange.members.emplace_back("reply", request->reply->text);
  if (!request->span.isNull()) exchange.members.emplace_back("span", converted(request->span, *request, units));
  for (Value& note : exchange.notes) {
    if (note.has("span")) note = note.with({{"span", converted(note["span"], *request, units)}});
  }
  return exchange;
}

Value toValue(const Thought& thought, const Exchange& exchange) {
  constexpr auto kFates = std::to_array({"kept", "beaten", "rejected"});
  Value::Object members =
      thought.unit ? placeOf(thought.id, *thought.unit)
                   : Value::Object{
                         {"id", thought.id}, {"step", thought.id}, {"operation", "input"}, {"parents", Value::array()}};
  const bool waits = thought.request && !thought.request->reply;
  members.emplace_back("status", waits ? "waiting" : kFates.at(static_cast<size_t>(thought.fate)));
  members.emplace_back("kept", !waits && thought.fate == Fate::Kept);
  if (!thought.state.isNull()) members.emplace_back("state", thought.state);
  if (thought.score) members.emplace_back("score", *thought.score);
  if (thought.valid) members.emplace_back("valid", *thought.valid);
  if (thought.request)
    members.insert(members.end(), {{"requestId", thought.request->id}, {"sample", thought.request->sample}});
  if (thought.part) members.emplace_back("part", *thought.part);
  members.insert(members.end(), exchange.members.begin(), exchange.members.end());
  Value::Array notes = exchange.notes;
  if (!thought.state.isNull() && !thought.fault.text().empty())
    notes.push_back(toValue(Note{thought.undecided ? "not_checked" : "check_failed", thought.fault.text()}));
  members.emplace_back("notes", std::move(notes));
  return members;
}

}  // namespace

Value toValue(const Request& request, const SpanUnits& units) {
  Value::Object members = placeOf(request.id, *request.unit);
  members.emplace_back("kind", nameOf(request.purpose));
  if (!request.schema.isNull()) members.emplace_back("schema", request.schema);
  if (request.forJudge) members.emplace_back("role", "judge");
  if (request.purpose == Purpose::Check) members.emplace_back("check", request.unit->step->node->check);
  const Exchange exchange = exchangeOf(&request, units);
  members.insert(members.end(), exchange.members.begin(), exchange.members.end());
  if (request.reply) members.emplace_back("notes", exchange.notes);
  return members;
}

void forEachThought(const Run& run, const SpanUnits& units, const Visit& visit) {
  std::deque<Thought> coming;
  std::vector<const Thought*> thoughts;
  for (const Thought& thought : run.evaluation().thoughts) thoughts.push_back(&thought);
  for (const Request* request : run.pending()) {
    if (request->purpose <= Purpose::Improve)
      thoughts.push_back(&coming.emplace_back(Thought{request->id, request->unit, request}));
  }
  stableSort(thoughts, [](const Thought* a, const Thought* b) {
    return a->depth() != b->depth() ? a->depth() < b->depth() : naturallyBefore(a->id, b->id);
  });
  // The parts of a split stand together, and share a reply that need not be gone through for each.
  Exchange exchange;
  for (const Thought* thought : thoughts) {
    if (thought->request != exchange.request) exchange = exchangeOf(thought->request, units);
    visit(toValue(*thought, exchange));
  }
}

void forEachRequest(const Run& run, const SpanUnits& units, const Visit& visit) {
  std::vector<const Request*> requests;
  for (const Request& request : run.evaluation().requests) requests.push_back(&request);
  stableSort(requests, [](const Request* a, const Request* b) { return naturallyBefore(a->id, b->id); });
  for (const Request* request : requests) visit(toValue(*request, units));
}

void forEachStep(const Run& run, const Visit& visit) {
  struct Use {
    const std::string* id;
    const Step* step;
    const Place* place;
  };
  // A note may name a Step as a whole, which need not have a Unit of that id.
  const Place whole;
  std::vector<Use> uses;
  for (const Unit& unit : run.evaluation().units) uses.push_back({&unit.id, unit.step, &unit.place});
  for (const Step& step : run.evaluation().steps) uses.push_back({&step.id, &step, &whole});
  stableSort(uses, [](const Use& a, const Use& b) { return naturallyBefore(*a.id, *b.id); });
  for (size_t i = 0; i < uses.size(); ++i) {
    const auto& [id, step, place] = uses[i];
    if (i > 0 && *id == *uses[i - 1].id) continue;
    Value::Array path = step->path.items();
    path.push_back(place->level(*step->node));
    visit(Value::object({{"id", *id}, {"path", std::move(path)}}));
  }
}

Value thoughtsOf(const Run& run) {
  Value::Array thoughts;
  forEachThought(run, {}, [&](const Value& thought) { thoughts.push_back(thought); });
  return thoughts;
}

Value requestsOf(const Run& run) {
  Value::Array requests;
  forEachRequest(run, {}, [&](const Value& request) { requests.push_back(request); });
  return requests;
}

}  // namespace thoughtgraph
