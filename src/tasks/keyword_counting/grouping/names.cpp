#include "names.h"

#include <array>
#include <unordered_map>

#include "../../../core/order.h"
#include "../../../core/text.h"
#include "../../../text/letters.h"
#include "questions.h"

namespace thoughtgraph::counting {
namespace {

constexpr size_t kMostInList = 60;
constexpr size_t kNone = SIZE_MAX;

using Index = std::unordered_map<std::string, size_t>;

bool passesControls(const State& list, const Spellings& spellings) {
  std::array<std::string, kControls.size()> names;
  const Value::Array& questions = list["questions"].items();
  for (size_t i = 0; i < questions.size(); ++i) {
    if (!questions[i].has("control")) continue;
    const size_t control = indexIn(questions[i], "control", names.size());
    const std::string name = bareKey(answerIn(list, i));
    for (size_t other = 0; other < names.size(); ++other) {
      if (!names.at(other).empty() && (names.at(other) == name) != (other == control)) return false;
    }
    if (name.empty()) return false;
    names.at(control) = name;
  }
  // A control's name for an unlike term shows that the model has mixed up the numbers.
  for (size_t i = 0; i < questions.size(); ++i) {
    if (!questions[i].has("term")) continue;
    const std::string name = bareKey(answerIn(list, i));
    const std::string term = bareKey(spellings.all[indexIn(questions[i], "term", spellings.all.size())].term);
    for (size_t control = 0; control < names.size(); ++control) {
      const Control& known = kControls.at(control);
      const bool isItsTerm = term == bareKey(known.name.term) || term == bareKey(known.synonym.term);
      if (!name.empty() && name == names.at(control) && !isItsTerm) return false;
    }
  }
  return true;
}

/// For each spelling, the one that stands for all of its name: the longest, which is the least likely to be ambiguous.
std::vector<size_t> leadersOf(const Spellings& spellings, const std::vector<Naming>& namings) {
  Index byName;
  for (size_t i = 0; i < namings.size(); ++i) {
    size_t& leader = byName.try_emplace(namings[i].name, i).first->second;
    if (spellings.all[i].term.size() > spellings.all[leader].term.size()) leader = i;
  }
  std::vector<size_t> leaders(namings.size());
  for (size_t i = 0; i < namings.size(); ++i) leaders[i] = namings[i].name.empty() ? i : byName[namings[i].name];
  return leaders;
}

/// For each leader, another that code finds alike, or kNone. That makes up for a model that overlooks an abbreviation,
/// or that writes "United States" in one list and "United States of America" in the next.
std::vector<size_t> likeLeaders(const Spellings& spellings, const std::vector<Naming>& namings,
                                const std::vector<size_t>& leaders) {
  Index whole;
  Index initials;
  Index beginnings;
  for (size_t i = 0; i < namings.size(); ++i) {
    for (const std::string* text : {&spellings.all[i].term, &namings[i].name}) {
      const std::vector<std::string> words = bareWords(*text);
      whole.try_emplace(join(words, ""), leaders[i]);
      if (words.size() > 1) initials.try_emplace(initialsOf(words), leaders[i]);
      std::string beginning;
      for (size_t word = 0; word + 1 < words.size(); ++word) beginnings.try_emplace(beginning += words[word], i);
    }
  }
  std::vector<size_t> like(namings.size(), kNone);
  for (size_t i = 0; i < namings.size(); ++i) {
    const size_t leader = leaders[i];
    for (const std::string& key : {bareKey(namings[i].name), bareKey(spellings.all[i].term)}) {
      for (const Index* index : {&whole, &initials, &beginnings}) {
        const auto found = key.empty() ? index->end() : index->find(key);
        if (found == index->end()) continue;
        // Within a list the model has seen both, and a shared beginning is too weak a sign to doubt it.
        if (index == &beginnings && namings[found->second].list == namings[i].list) continue;
        const size_t other = leaders[found->second];
        if (other != leader && like[leader] == kNone && like[other] != leader) like[leader] = other;
      }
    }
  }
  return like;
}

}  // namespace

Selection listsToName(const Spellings& spellings) {
  if (spellings.all.size() < 2) return {};
  std::vector<std::string> keys;
  keys.reserve(spellings.all.size());
  for (const Mentions& mentions : spellings.all) keys.push_back(bareKey(mentions.term));
  // In alphabetical order, so that like spellings are mostly in one list.
  Value::Array questions;
  for (const size_t i : stableOrder(keys.size(), [&](size_t a, size_t b) { return keys[a] < keys[b]; }))
    questions.push_back(Value::object({{"shown", spellings.shown(i)}, {"term", i}}));
  return inBatches(questions, kMostInList, spellings.tokens, [&](size_t list) {
    Value::Array controls;
    for (const size_t offset : {0, 1}) {
      const size_t control = (keys.size() + list + offset) % kControls.size();
      for (const ControlTerm& term : {kControls.at(control).name, kControls.at(control).synonym})
        controls.push_back(Value::object({{"shown", spellings.shown(term)}, {"control", control}}));
    }
    return controls;
  });
}

std::vector<Naming> namingsIn(const States& lists, const Spellings& spellings) {
  const size_t count = spellings.all.size();
  std::vector<Naming> namings(count);
  for (size_t list = 0; list < lists.size(); ++list) {
    const bool isTested = passesControls(lists[list], spellings);
    const Value::Array& questions = lists[list]["questions"].items();
    for (size_t i = 0; i < questions.size(); ++i) {
      if (!questions[i].has("term")) continue;
      const std::string name = normalisedText(excerpt(answerIn(lists[list], i), TermFinder::kLongestTerm));
      namings[indexIn(questions[i], "term", count)] = {name, list, isTested && !name.empty()};
    }
  }
  return namings;
}

std::vector<Pair> pairsToConfirm(const Spellings& spellings, const std::vector<Naming>& namings) {
  const std::vector<size_t> leaders = leadersOf(spellings, namings);
  const std::vector<size_t> like = likeLeaders(spellings, namings, leaders);
  std::vector<Pair> pairs;
  for (size_t i = 0; i < leaders.size(); ++i) {
    if (leaders[i] != i) pairs.push_back({leaders[i], i, true});
    if (like[i] != kNone) pairs.push_back({like[i], i, false});
  }
  return pairs;
}

}  // namespace thoughtgraph::counting
