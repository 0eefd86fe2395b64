#include "shapes.h"

namespace thoughtgraph {

Shapes& Shapes::add(const std::string& id, const char* operation, const Value::Object& settings) {
  nodes_.push_back(Value::object({{"id", id}, {"op", operation}}).with(settings));
  return *this;
}

Value::Object Shapes::scoreSettings() const {
  if (scoring_.errors.empty()) return {{"samples", scoring_.ratings}};
  return {{"by", scoring_.errors}, {"together", true}};
}

Value::Object Shapes::keepSettings(size_t count) const {
  return {{"n", count}, {"best", scoring_.errors.empty() ? "highest" : "lowest"}};
}

Shapes& Shapes::score(const std::string& id) { return add(id + "_score", "score", scoreSettings()); }

Shapes& Shapes::keepBest(const std::string& id, size_t count) {
  return score(id).add(id + "_best", "keep_best_n", keepSettings(count));
}

Shapes& Shapes::bestOf(const std::string& id, const char* operation, size_t samples) {
  return add(id, operation, {{"samples", samples}}).keepBest(id);
}

Shapes& Shapes::bestMerge(size_t samples) {
  return add("merge", "aggregate", {{"samples", samples}, {"fallback", "merge"}}).keepBest("merge");
}

Shapes& Shapes::challenge(const std::string& id, const char* operation, size_t samples, const Value::Object& settings) {
  // The incumbent stands first, so that it wins a tie.
  const Value incumbent = lastId();
  add(id, operation, Value::object({{"samples", samples}, {"optional", true}}).with(settings).members()).keepBest(id);
  // Code may score by comparing, so it sees the incumbent again. The model's ratings are paid for once.
  const bool byCode = !scoring_.errors.empty();
  Value& meeting = nodes_[nodes_.size() - (byCode ? 2 : 1)];
  meeting = meeting.with({{"after", Value::array({incumbent, byCode ? id : id + "_score"})}});
  return *this;
}

Shapes& Shapes::refine(size_t samples, size_t rounds) {
  for (size_t round = 1; round <= rounds; ++round) {
    challenge(rounds == 1 ? "refine" : "refine" + std::to_string(round), "generate", samples);
  }
  return *this;
}

Shapes& Shapes::split() {
  return add("split", "generate", {{"check", "covers"}, {"together", true}, {"fallback", "split"}, {"optional", true}});
}

Shapes& Shapes::repair(const std::string& check, size_t tries, const Value::Object& settings) {
  if (tries == 0) return *this;
  return add(
      "repair", "repeat",
      {{"until", check}, {"times", tries}, {"graph", inner().challenge("correct", "improve", 1, settings).build()}});
}

Shapes& Shapes::map(const std::string& id, const Shapes& each) { return add(id, "map", {{"graph", each.build()}}); }

Shapes& Shapes::reduce(const std::string& id, const Shapes& pair) {
  return add(id, "reduce", {{"graph", pair.build()}});
}

Shapes& Shapes::reduce(const std::string& id, const Shapes& pair, const Shapes& root) {
  return add(id, "reduce", {{"graph", pair.build()}, {"root", root.build()}});
}

Value Shapes::build() const { return Value::object({{"nodes", nodes_}}); }

}  // namespace thoughtgraph
