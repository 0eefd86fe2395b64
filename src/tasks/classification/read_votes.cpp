#include "read_votes.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../reading/choose/cues.h"
#include "../../reading/readers.h"
#include "../../reading/reply.h"
#include "../../text/blocks/lines.h"
#include "../../text/letters.h"

namespace thoughtgraph::classification {
namespace {

struct Entry {
  size_t number;
  Value written;
  /// The other texts that the reply gives with it, one of which may repeat the item.
  std::vector<std::string> remarks{};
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

/// Takes a label, or an object that has one.
Entry entryFor(size_t number, const Value& given) {
  const Value* label = labelIn(given);
  if (!label) return {number, given};
  Entry entry{number, *label};
  for (const auto& [key, member] : given.members()) {
    if (&member != label && member.isString()) entry.remarks.push_back(member.text());
  }
  return entry;
}

/// {"item": 1, "label": "a"}, or {"1": "a", "2": "b"}.
void addNumbered(const Value& object, Entries& entries) {
  if (const Value* id = memberNamed(object, {"item", "id", "number", "index"})) {
    const auto number = numberIn(*id);
    if (number && labelIn(object)) entries.push_back(entryFor(*number, object));
    return;
  }
  for (const auto& [key, member] : object.members()) {
    if (const auto number = numberIn(key)) entries.push_back(entryFor(*number, member));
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
  for (const Value& element : json.items()) entries.push_back(entryFor(entries.size() + 1, element));
  return entries;
}

/// A line without a number may add a label to the entry above it, or take one back: "Correction: 2 is a bug".
void addAfterthought(std::string_view line, const Labels& labels, Entries& entries) {
  constexpr size_t kLongestOpening = 24;
  constexpr size_t kLongestEntry = 4000;
  line.remove_prefix(blocks::bulletSize(line));
  const Value vote = labels.voteFor(line);
  if (vote.isString() || !vote.items().empty()) {
    const std::string& above = entries.back().written.text();
    if (above.size() < kLongestEntry) entries.back().written = above + (above.empty() ? "" : ", ") + std::string(line);
  } else if (reading::retracts(reading::Words(line.substr(0, kLongestOpening)))) {
    for (std::string_view word : split(line, ' ')) {
      if (const auto number = takeNumber(word)) entries.push_back({*number, ""});
    }
  }
}

/// "3. billing", "[3] billing", or a table's row that starts with the number and ends with the label.
Entries entriesInLines(std::string_view text, const Labels& labels) {
  Entries entries;
  for (std::string_view line : split(text, '\n')) {
    const bool isRow = trim(line).starts_with('|');
    const std::string_view whole = trim(line);
    const auto number = takeNumber(line);
    if (!number && !entries.empty() && !whole.empty()) addAfterthought(whole, labels, entries);
    if (!number) continue;
    line = trim(line);
    if (isRow && line.ends_with('|')) line.remove_suffix(1);
    Entry& entry = entries.emplace_back(Entry{*number, {}});
    if (isRow) {
      for (const std::string_view cell : split(line.substr(0, line.rfind('|') + 1), '|'))
        entry.remarks.emplace_back(cell);
      line.remove_prefix(line.rfind('|') + 1);
    }
    for (const std::string_view mark : {". ", ":", "- ", "=", "->", "→", "\t"}) {
      if (line.starts_with(mark)) line.remove_prefix(mark.size());
    }
    entry.written = trim(line);
  }
  return entries;
}

/// Whether an entry repeats another item than its own, as when a model moves an item and numbers them afresh.
bool isRenumbered(const Entries& entries, std::vector<std::string> items) {
  constexpr size_t kShortestExcerpt = 12;
  if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.remarks.empty(); })) return false;
  for (std::string& item : items) item = foldedText(item);
  for (const Entry& entry : entries) {
    if (entry.number < 1 || entry.number > items.size()) continue;
    for (const std::string& remark : entry.remarks) {
      std::string echo = foldedText(inlined(remark));
      // A long item is often cut short.
      while (echo.ends_with('.') || echo.ends_with(' ')) echo.pop_back();
      const auto repeats = [&](std::string_view item) {
        return contains(item, echo) && (echo.size() >= kShortestExcerpt || echo.size() + 1 >= item.size());
      };
      if (!contains(items[entry.number - 1], echo) && std::ranges::any_of(items, repeats)) return true;
    }
  }
  return false;
}

Found<Value> votesOf(const Entries& entries, const std::vector<std::string>& items, const Labels& labels) {
  const size_t count = items.size();
  if (isRenumbered(entries, items)) return Found<Value>::nothing("The reply gives an item another's number.");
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
  for (const auto& [number, written, remarks] : entries) {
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

Found<Value> readVotes(std::string_view reply, const std::vector<std::string>& items, const Labels& labels) {
  Found<Value> json = readJson(reply);
  Found<Value> votes = votesOf(entriesInJson(json.value.value_or(Value()), items.size()), items, labels);
  if (votes.value) {
    votes.span = json.span;
    votes.notes.insert(votes.notes.begin(), json.notes.begin(), json.notes.end());
    return votes;
  }
  const reading::Reply clean(reply);
  Found<Value> inLines = votesOf(entriesInLines(clean.text(), labels), items, labels);
  if (inLines.value) return clean.found(*inLines.value, spanOf(trim(clean.text()), clean.text()), inLines.notes);
  if (json.value) return votes;
  return json.notes.back().code == "truncated" ? json : inLines;
}

}  // namespace thoughtgraph::classification
