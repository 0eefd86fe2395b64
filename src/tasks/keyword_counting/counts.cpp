#include "counts.h"

#include <cmath>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../text/letters.h"

namespace thoughtgraph {

std::optional<Value> parseCounts(std::string_view text) {
  auto counts = tryParseJson(text);
  if (!counts || !counts->isObject()) return std::nullopt;
  for (const auto& [term, count] : counts->members()) {
    if (!count.isNumber() || count.number() < 0 || count.number() != std::trunc(count.number())) return std::nullopt;
  }
  return counts;
}

Counts::Counts(std::string_view json) {
  const Value counts = parseCounts(json).value_or(Value());
  for (const auto& [term, count] : counts.members()) add(term, count.number());
}

Counts::Counts(const std::vector<Mentions>& found) {
  for (const auto& [term, places, otherCase] : found) add(term, static_cast<double>(places.size()));
}

void Counts::add(const std::string& term, double count) {
  if (count == 0) return;
  const auto [place, isNew] = places_.try_emplace(foldedText(term), entries_.size());
  if (isNew) entries_.emplace_back(term, 0);
  Value& total = entries_[place->second].second;
  total = total.number() + count;
}

void Counts::add(const Counts& other) {
  for (const auto& [term, count] : other.entries_) add(term, count.number());
}

std::vector<std::string> Counts::terms() const {
  std::vector<std::string> terms;
  terms.reserve(entries_.size());
  for (const auto& [term, count] : entries_) terms.push_back(term);
  return terms;
}

double Counts::countOf(const std::string& term) const {
  const auto place = places_.find(foldedText(term));
  return place == places_.end() ? 0 : entries_[place->second].second.number();
}

template <typename Visit>
void Counts::compare(const Counts& wanted, Visit visit) const {
  for (const auto& [term, count] : wanted.entries_) visit(term, countOf(term), count.number());
  for (const auto& [term, count] : entries_) {
    if (wanted.countOf(term) == 0) visit(term, count.number(), 0);
  }
}

double Counts::distanceTo(const Counts& wanted) const {
  // Capped, so that absurd counts still give a finite score.
  constexpr double kFarthest = 1e15;
  double distance = 0;
  compare(wanted, [&](const std::string&, double given, double right) { distance += std::abs(given - right); });
  return distance < kFarthest ? distance : kFarthest;
}

std::string Counts::differencesFrom(const Counts& wanted) const {
  std::vector<std::string> differences;
  compare(wanted, [&](const std::string& term, double given, double right) {
    if (given != right)
      differences.push_back(excerpt(term) + " " + formatNumber(given) + " instead of " + formatNumber(right));
  });
  return listed(differences);
}

}  // namespace thoughtgraph
