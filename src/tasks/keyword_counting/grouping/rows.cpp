#include "rows.h"

#include <numeric>
#include <unordered_map>

#include "../../../core/order.h"
#include "../../../core/text.h"

namespace thoughtgraph::counting {
namespace {

/// For each spelling, the first of those that "same" verdicts connect it with.
std::vector<size_t> rootsOf(const std::vector<JudgedPair>& verdicts, size_t count) {
  std::vector<size_t> roots(count);
  std::iota(roots.begin(), roots.end(), size_t{0});
  const auto rootOf = [&](size_t at) {
    while (roots[at] != at) at = roots[at] = roots[roots[at]];
    return at;
  };
  for (const auto& [pair, verdict] : verdicts) {
    if (verdict != Sameness::Same) continue;
    const size_t first = rootOf(pair.first);
    const size_t second = rootOf(pair.second);
    roots[std::max(first, second)] = std::min(first, second);
  }
  for (size_t i = 0; i < count; ++i) roots[i] = roots[roots[i]];
  return roots;
}

void addDoubt(Notes& doubts, const std::string& before, const std::vector<std::string>& items, const char* after = "") {
  if (!items.empty()) doubts.push_back({"not_grouped", before + listed(items, 20) + "." + after});
}

}  // namespace

Grouping groupSpellings(const Spellings& spellings, const std::vector<Naming>& namings,
                        const std::vector<JudgedPair>& verdicts, bool areKeywords) {
  const std::vector<Mentions>& all = spellings.all;
  const auto quoted = [&](size_t i) { return "\"" + excerpt(all[i].term) + "\""; };
  const auto both = [&](size_t first, size_t second) { return quoted(first) + " and " + quoted(second); };
  const std::vector<size_t> roots = rootsOf(verdicts, all.size());

  // One wrong verdict spoils a row, and code cannot tell which it was, so the whole row is taken apart.
  std::vector<bool> isSpoilt(all.size());
  std::vector<std::string> contradicted;
  const auto keepApart = [&](size_t first, size_t second) {
    if (roots[first] != roots[second] || isSpoilt[roots[first]]) return;
    isSpoilt[roots[first]] = true;
    contradicted.push_back(both(first, second));
  };
  for (const auto& [first, second] : spellings.listedTogether()) keepApart(first, second);

  std::vector<std::string> unconfirmed;
  std::vector<std::string> disputed;
  for (const auto& [pair, verdict] : verdicts) {
    if (verdict == Sameness::Different) keepApart(pair.first, pair.second);
    if (roots[pair.first] == roots[pair.second] || (verdict == Sameness::Different && !pair.isProposed)) continue;
    (verdict == Sameness::Unconfirmed ? unconfirmed : disputed).push_back(both(pair.first, pair.second));
  }

  std::vector<std::string> unnamed;
  std::vector<Value::Array> members(all.size());
  const auto comesFirst = [&](size_t a, size_t b) {
    return !areKeywords && all[a].places.size() > all[b].places.size();
  };
  for (const size_t i : stableOrder(all.size(), comesFirst)) {
    if (!isSpoilt[roots[i]]) members[roots[i]].emplace_back(all[i].term);
    if (!namings[i].isTested && all.size() > 1) unnamed.push_back(quoted(i));
  }
  Value::Array groups;
  for (Value::Array& group : members) {
    if (group.size() > 1) groups.emplace_back(std::move(group));
  }

  Notes doubts;
  addDoubt(doubts,
           "The model gave no usable reply, or failed on names whose meaning is known, when it was asked about ",
           unnamed, " Other spellings of these may have rows of their own. Try a stronger model.");
  addDoubt(doubts, "Left apart, since the judge gave no usable reply, or failed on pairs whose answers are known: ",
           unconfirmed, " Try a stronger model.");
  addDoubt(doubts, "Left apart, since they may be one thing but the judge did not say so: ", disputed);
  addDoubt(doubts,
           "Left apart with their other spellings, since the text or the judge also takes them for two things: ",
           contradicted);
  return {std::move(groups), std::move(doubts)};
}

Rows rowsOf(const std::vector<Mentions>& found, const Value& groups) {
  std::unordered_map<std::string, size_t> ungrouped;
  for (size_t i = 0; i < found.size(); ++i) ungrouped.try_emplace(found[i].term, i);
  std::vector<Mentions> rows = found;
  std::vector<bool> isMoved(found.size());
  Value::Object spellings;
  for (const Value& group : groups.items()) {
    std::vector<size_t> members;
    std::vector<Span> places;
    Value::Object counts;
    for (const Value& term : group.items()) {
      const auto entry = ungrouped.find(term.text());
      if (entry == ungrouped.end()) continue;
      const Mentions& member = found[members.emplace_back(entry->second)];
      ungrouped.erase(entry);
      places.insert(places.end(), member.places.begin(), member.places.end());
      counts.emplace_back(member.term, member.places.size());
    }
    // Keywords that the text lacks altogether stay apart, so that each is reported.
    if (members.size() < 2 || places.empty()) continue;
    stableSort(places, [](const Span& a, const Span& b) { return a.start < b.start; });
    rows[members.front()].places = std::move(places);
    for (size_t i = 1; i < members.size(); ++i) isMoved[members[i]] = true;
    spellings.emplace_back(found[members.front()].term, std::move(counts));
  }
  Rows result{{}, std::move(spellings)};
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!isMoved[i]) result.rows.push_back(std::move(rows[i]));
  }
  return result;
}

}  // namespace thoughtgraph::counting
