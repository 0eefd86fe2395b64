#include "read_votes.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../reading/readers.h"
#include "../../reading/reply.h"

namespace thoughtgraph::classification {
namespace {

struct Entry {
  size_t number;
  Value written;
};
using Entries = std::vector<Entry>;

/// Takes "3", "[3]", "Item 3" or "- 3" off the start of the text.
std::optional<size_t> takeNumber(std::string_view& text) {
  constexpr size_t kMostDigits = 6;
  const auto skip = [&](std::string_view marks) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(marks)));
  };
  skip(" \t|-*[(#");
  if (startsWithIgnoringCase(text, "item")) text.remove_prefix(4);
  skip(" _[#");
  const size_t digits = std::min(text.size(), text.find_first_not_of("0123456789"));
  if (digits == 0 || digits > kMostDigits) return std::nullopt;
  const auto number = static_cast<size_t>(parseNumber(text.substr(0, digits)).value_or(0));
  text.remove_prefix(digits);
  skip("])*");
  return number;
}

std::optional<size_t> numberIn(const Value& id) {
  const std::string written = id.isNumber() ? formatNumber(id.number()) : id.text();
  std::string_view rest = written;
  const auto number = id.number() < 0 ? std::nullopt : takeNumber(rest);
  return rest.empty() ? number : std::nullopt;
}

const Value* memberNamed(const Value& object, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const auto& [key, member] : object.members()) {
      if (lowercase(key) == name) return &member;
    }
  }
  return nullptr;
}

const Value* labelIn(const Value& object) { return memberNamed(object, {"label", "labels", "category", "answer"}); }

/// {"item": 1, "label": "a"}, or {"1": "a", "2": "b"}.
void addNumbered(const Value& object, Entries& entries) {
  if (const Value* id = memberNamed(object, {"item", "id", "number", "index"})) {
    const auto number = numberIn(*id);
    if (const Value* label = labelIn(object); number && label) entries.push_back({*number, *label});
    return;
  }
  for (const auto& [key, member] : object.members()) {
    if (const auto number = numberIn(key)) entries.push_back({*number, labelIn(member) ? *labelIn(member) : member});
  }
}

Entries entriesInJson(const Value& json, size_t count) {
  Entries entries;
  addNumbered(json, entries);
  for (const Value& element : json.items()) addNumbered(element, entries);
  for (const auto& [key, member] : json.members()) {
    if (entries.empty()) entries = entriesInJson(member, count);
  }
  // Without numbers, one label more or less would shift all that follow it.
  if (!entries.empty() || json.items().size() != count) return entries;
  for (const Value& element : json.items())
    entries.push_back({entries.size() + 1, labelIn(element) ? *labelIn(element) : element});
  return entries;
}

/// "3. billing", "[3] billing", or a table's row that starts with the number and ends with the label.
Entries entriesInLines(std::string_view text) {
  Entries entries;
  for (std::string_view line : split(text, '\n')) {
    const bool isRow = trim(line).starts_with('|');
    const auto number = takeNumber(line);
    if (!number) continue;
    line = trim(line);
    if (isRow && line.ends_with('|')) line.remove_suffix(1);
    if (isRow) line.remove_prefix(line.rfind('|') + 1);
    for (const std::string_view mark : {". ", ":", "- ", "=", "->", "→", "\t"}) {
      if (line.starts_with(mark)) line.remove_prefix(mark.size());
    }
    entries.push_back({*number, trim(line)});
  }
  return entries;
}

Found<Value> votesOf(const Entries& entries, size_t count, const Labels& labels) {
  const auto has = [&](size_t number) { return std::ranges::find(entries, number, &Entry::number) != entries.end(); };
  if (has(0) && !has(count)) return Found<Value>::nothing("The reply numbers the items from 0, and not from 1.");
  // To split an item, or to skip one and count on, gives each later item its neighbour's label.
  size_t last = 0;
  while (last <= count && has(last + 1)) ++last;
  const auto isLater = [&](const Entry& entry) { return entry.number > last && entry.number <= count; };
  if (last > 0 && last != count && std::ranges::none_of(entries, isLater))
    return Found<Value>::nothing("The reply must have exactly the numbers from 1 to " + std::to_string(count) + ".");
  Value::Array votes(count);
  std::vector<bool> isSeen(count);
  std::string unknown;
  for (const auto& [number, written] : entries) {
    if (number < 1 || number > count) continue;
    const Value vote = labels.voteFor(written);
    if (vote.isNull()) unknown = excerpt(toJson(written));
    votes[number - 1] = !isSeen[number - 1] || votes[number - 1] == vote ? vote : Value();
    isSeen[number - 1] = true;
  }
  const auto missing = static_cast<size_t>(std::ranges::count_if(votes, &Value::isNull));
  const std::string why = unknown.empty() ? "" : " " + unknown + " is not among the labels.";
  if (missing == count) return Found<Value>::nothing("The reply gives no item a label by its number." + why);
  Found<Value> found{Value(std::move(votes))};
  if (missing > 0)
    found.notes.push_back({"items_missing", "The reply has no label for " + counted(missing, "item") + "." + why});
  return found;
}

}  // namespace

Found<Value> readVotes(std::string_view reply, size_t count, const Labels& labels) {
  Found<Value> json = readJson(reply);
  Found<Value> votes = votesOf(entriesInJson(json.value.value_or(Value()), count), count, labels);
  if (votes.value) {
    votes.span = json.span;
    votes.notes.insert(votes.notes.begin(), json.notes.begin(), json.notes.end());
    return votes;
  }
  const reading::Reply clean(reply);
  Found<Value> inLines = votesOf(entriesInLines(clean.text()), count, labels);
  if (inLines.value) return clean.found(*inLines.value, spanOf(trim(clean.text()), clean.text()), inLines.notes);
  if (json.value) return votes;
  return json.notes.back().code == "truncated" ? json : inLines;
}

}  // namespace thoughtgraph::classification
