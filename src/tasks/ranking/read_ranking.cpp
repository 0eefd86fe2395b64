#include "read_ranking.h"

#include <algorithm>
#include <cmath>

#include "../../core/text.h"
#include "../../reading/candidates/json_values.h"
#include "../../reading/candidates/tables.h"
#include "../../reading/choose/cues.h"
#include "../../reading/clean/decoration.h"
#include "../../reading/clean/scan.h"
#include "../../reading/reply.h"
#include "id_syntax.h"
#include "item_names.h"

namespace thoughtgraph::ranking {
namespace {

constexpr size_t npos = std::string_view::npos;

std::string faultsIn(const Numbers& ids, size_t count) {
  // So few of each kind that all three fit in the reason that the model is given.
  constexpr size_t kMostNamed = 6;
  std::vector<size_t> seen(count + 1);
  Numbers missing;
  Numbers repeated;
  Numbers unknown;
  for (const double id : ids) {
    if (id < 1 || id > static_cast<double>(count) || id != std::trunc(id)) {
      unknown.push_back(id);
    } else if (++seen[static_cast<size_t>(id)] == 2) {
      repeated.push_back(id);
    }
  }
  for (size_t id = 1; id <= count; ++id) {
    if (seen[id] == 0) missing.push_back(static_cast<double>(id));
  }
  const auto sentence = [&](const char* label, Numbers some) -> std::string {
    if (some.empty()) return "";
    const std::string more =
        some.size() > kMostNamed ? " and " + std::to_string(some.size() - kMostNamed) + " more" : "";
    some.resize(std::min(some.size(), kMostNamed));
    return label + formatNumbers(some) + more + ".";
  };
  return sentence(" Missing: ", missing) + sentence(" Repeated: ", repeated) + sentence(" Unknown: ", unknown);
}

bool isAsShown(const Numbers& ids) {
  for (size_t i = 0; i < ids.size(); ++i) {
    if (ids[i] != static_cast<double>(i + 1)) return false;
  }
  return true;
}

bool isPermutation(const Numbers& ids, size_t count) { return ids.size() == count && faultsIn(ids, count).empty(); }

struct Candidate {
  Numbers ids;
  Span span;
  bool isExplicit = false;  ///< in brackets, or joined by ">"
  bool isReworded = false;  ///< an item was known only by some of its words

  /// Where each id came with a place of its own, the places decide, and not the order of the lines.
  bool orderBy(const Numbers& places) {
    if (!isPermutation(places, ids.size())) return false;
    const Numbers asWritten = ids;
    for (size_t i = 0; i < ids.size(); ++i) ids[static_cast<size_t>(places[i]) - 1] = asWritten[i];
    return true;
  }
};

/// {"ranking": […]}, or a list of texts or records, which rows of ids would misread.
std::optional<Value> asEntries(const Value& value, reading::Repairs& /*repairs*/) {
  if (value["ranking"].isArray()) return value["ranking"];
  const auto isEntry = [](const Value& item) { return item.isObject() || item.isString(); };
  return value.items().size() > 1 && std::ranges::all_of(value.items(), isEntry) ? std::optional(value) : std::nullopt;
}

class Reader {
 public:
  Reader(const reading::Reply& reply, const std::vector<std::string>& items)
      : reply_(reply), text_(reading::withoutDecoration(reply.clean())), count_(items.size()), names_(items) {}

  std::optional<Candidate> read() {
    for (const reading::Candidate& json : reading::jsonValues(reply_, asEntries)) readJson(json);
    size_t rowsRead = 0;
    size_t noTableBefore = 0;
    for (const std::string_view line : split(text_, '\n')) {
      const Span span = spanOf(line, text_);
      if (span.start < rowsRead || trim(line).empty()) continue;
      if (const auto table = span.start < noTableBefore ? std::nullopt : reading::tableAt(text_, span.start)) {
        noTableBefore = table->span.end;
        closeList();
        if (readTable(*table)) {
          rowsRead = table->span.end;
          continue;
        }
      }
      const Entry entry = readEntry(line);
      if (entry == Entry::None && !isSpace(line[0]) && !explainsEntry(span)) closeList();
      if (entry != Entry::QuotesItem) rowsRead = readRows(span);
    }
    closeList();
    return best_;
  }

 private:
  enum class Entry : uint8_t { None, Id, QuotesItem };

  /// A list that is being read, one entry to a line.
  struct List {
    Candidate entries;
    Numbers places;
    size_t unnamed = 0;  ///< entries whose place stands in for their id
    size_t indent = 0;
  };

  std::string_view written(std::string_view part) const {
    return part.empty() ? part : reply_.clean().inReply(spanOf(part, text_)).of(reply_.clean().reply());
  }

  /// The id that a cell or a string gives: "3", "[3] text", or the text.
  std::optional<double> idIn(std::string_view text, Candidate& candidate) {
    std::string_view rest = text;
    if (const auto id = takeMarkedId(rest)) return id;
    if (const auto id = takeNumber(rest); id && rest.empty()) return id;
    if (const auto id = names_.quoted(text)) return id;
    const auto id = markedIdIn(text);
    candidate.isReworded |= !id;
    return id ? id : names_.reworded(text);
  }

  static std::optional<double> markedIdIn(std::string_view text) {
    for (size_t at = 0; (at = text.find_first_of("[(", at)) != npos && at < kLongestLead; ++at) {
      std::string_view inside = text.substr(at, kLongestMark);
      // "(1999)" after a text is seldom an id.
      if (inside.size() < 2 || (inside[0] == '(' && isDigit(inside[1]))) continue;
      if (const auto id = takeMarkedId(inside)) return id;
    }
    return std::nullopt;
  }

  void readJson(const reading::Candidate& json) {
    if (json.ending != reading::Ending::Complete) return;
    Candidate list{{}, json.span, true};
    Numbers places;
    for (const Value& entry : json.value.items()) {
      const Value& name = !entry.isObject() ? entry
                                            : entry[entry.has("id")     ? "id"
                                                    : entry.has("item") ? "item"
                                                                        : "text"];
      const auto id = name.isNumber() ? name.number() : idIn(name.text(), list);
      if (!id) return;
      list.ids.push_back(*id);
      places.push_back(entry["rank"].number());
    }
    list.orderBy(places);
    consider(list);
    // Its other members, such as scores, are no rows of ids.
    text_.replace(json.span.start, json.span.size(), json.span.size(), ' ');
  }

  /// Whether the table names the items. Its columns may stand in any order.
  bool readTable(const reading::Table& table) {
    Candidate best;
    int bestMerit = 0;
    Numbers places;
    bool hasScores = false;
    for (size_t column = 0; column < table.header.size(); ++column) {
      const bool isId = table.isHeaded(column, "id|ids|item");
      const bool isPlace = !isId && table.isHeaded(column, "rank*|position|place|order|priority");
      Candidate named{{}, table.span};
      bool isNumbers = true;
      for (const reading::Table::Row& row : table.rows) {
        std::string_view cell = row[column];
        if (isPlace) skipAny(cell, "#");
        const auto place = isPlace ? takePlace(cell) : std::nullopt;
        const auto id = place ? place : idIn(written(cell), named);
        if (!id) break;
        named.ids.push_back(*id);
        isNumbers &= cell.find_first_not_of("0123456789") == npos;
      }
      if (named.ids.size() < table.rows.size()) continue;
      const bool isFigure = isNumbers && !isId;
      hasScores |= isFigure && !table.numbersRows(column);
      if (isPlace && isNumbers && places.empty()) places = named.ids;
      if (isPlace || (isFigure && (table.numbersRows(column) || table.isHeaded(column, "score|points|rating"))))
        continue;
      const int merit = (isPermutation(named.ids, count_) ? 4 : 0) + (isFigure ? 1 : named.isReworded ? 2 : 3);
      if (merit <= bestMerit) continue;
      bestMerit = merit;
      best = std::move(named);
    }
    // Scores beside the items as they were shown are only the working.
    const bool isPlaced = best.orderBy(places);
    if (isPlaced || !hasScores || !isAsShown(best.ids)) consider(best);
    return !best.ids.empty();
  }

  /// A line of a list: "[3] text", "1. [3] text", "1. 3", "- text", "1. text (id 3)" or "3. text".
  Entry readEntry(std::string_view indented) {
    const std::string_view line = trim(indented);
    const size_t indent = spanOf(line, indented).start;
    std::string_view rest = line;
    if (rest.starts_with("##") || rest.starts_with("# ")) skipAny(rest, "# ");
    if (skipWord(rest, "- ")) skipAny(rest, " ");
    auto place = takePlace(rest);
    const bool isListed = rest.size() < line.size();
    // What hangs under an entry says more about it.
    if (!list_.places.empty() && !place && (indent > list_.indent + 1 || (isListed && list_.places.back() > 0))) {
      return Entry::None;
    }

    const bool mayBePlace = !place && rest.starts_with('#');
    auto id = takeMarkedId(rest);
    skipAny(rest, id ? " \t:.-" : "");
    const auto quoted = names_.quoted(written(rest));
    if (id && quoted && mayBePlace) place = std::exchange(id, quoted);
    if (!id) id = quoted;
    if (!id) {
      std::string_view after = rest;
      id = takeNumber(after);
      const std::string_view next = after.substr(0, 2);
      if (!next.empty() && next[0] != ':' && next != " -" && next != " (" && !contains(next, reading::kLongDash))
        id.reset();
    }
    if (!id && isListed) id = markedIdIn(rest);
    const bool isReworded = !id && isListed && (id = names_.reworded(written(rest)));
    if (!id && !place) return Entry::None;

    Candidate& entries = list_.entries;
    if (id && place == 1 && entries.ids.size() >= count_) closeList();
    const Span span = spanOf(line, text_);
    if (entries.ids.empty()) list_.indent = indent;
    entries.span = {entries.ids.empty() ? span.start : entries.span.start, span.end};
    entries.ids.push_back(id ? *id : *place);
    entries.isReworded |= isReworded;
    list_.places.push_back(place.value_or(0));
    list_.unnamed += id ? 0 : 1;
    return quoted ? Entry::QuotesItem : Entry::Id;
  }

  /// Whether the line may be a reason between two numbered entries.
  bool explainsEntry(Span line) const {
    return !list_.places.empty() && list_.places.back() > 0 && list_.places.size() < count_ &&
           !trim(line.of(text_)).ends_with(':');
  }

  void closeList() {
    auto [entries, places, unnamed, indent] = std::exchange(list_, {});
    // In "1. …, 2. …, 3. …" the numbers are places, and say nothing about which item is meant.
    if (unnamed > 0 && (isAsShown(entries.ids) || (unnamed > 1 && isAsShown(places)))) return;
    if (unnamed == 0 && places != entries.ids) entries.orderBy(places);
    consider(entries);
  }

  /// Reads the rows of ids that start in the line, and gives where the last ends.
  size_t readRows(Span line) {
    const std::string_view text = text_;
    size_t at = line.start;
    while (at < line.end) {
      const bool startsNumber = isDigit(text[at]) && (at == 0 || !isAlphanumeric(text[at - 1]));
      at = startsNumber ? std::max(at + 1, readRow(at)) : at + 1;
    }
    return at;
  }

  size_t readRow(size_t start) {
    const std::string_view text = text_;
    const size_t lead = start == 0 ? npos : text.find_last_not_of(" \t\r\n\"'\x01\x02", start - 1);
    bool isInBrackets = lead != npos && text[lead] == '[';
    Candidate row{{}, {isInBrackets ? lead : start, start}, isInBrackets};
    std::string_view rest = text.substr(start);
    while (const auto id = takeNumber(rest)) {
      row.ids.push_back(*id);
      const size_t end = row.span.end = text.size() - rest.size();
      skipSeparator(rest, isInBrackets);
      if (skipWord(rest, "]")) {
        row.span.end = text.size() - rest.size();
        // "[3] > [1]" goes on, but "[3, 1]" is whole, and in "[3] 12 eggs" the item's text follows.
        if (row.ids.size() > 1 && text[text.find_last_not_of("0123456789", end - 1)] != '[') break;
        skipSeparator(rest, false);
        if (!rest.starts_with('[')) break;
      }
      isInBrackets |= skipWord(rest, "[");
      row.isExplicit |= contains(text.substr(end, text.size() - rest.size() - end), '>');
    }
    if (row.ids.size() > 1 || count_ == 1) consider(row);
    return row.span.end;
  }

  /// Of equals the last wins, since a model that corrects itself ends with its answer.
  void consider(const Candidate& candidate) {
    if (candidate.ids.empty()) return;
    const bool isLong = candidate.ids.size() * 2 > count_;
    const bool isEcho = !candidate.isExplicit && isAsShown(candidate.ids);
    const bool isWhole = isPermutation(candidate.ids, count_);
    // A list in the order shown may only repeat the prompt, so it gives way to any serious attempt, even a faulty one.
    const bool isAttempt = !isEcho && (isWhole || (isLong && candidate.isExplicit));
    const int firmness = candidate.isReworded ? 0 : candidate.isExplicit ? 2 : 1;
    const int merit = (isAttempt ? 16 : 0) + (isWhole ? 8 : 0) + (isLong ? 4 : 0) + firmness;
    if (best_ && (merit < bestMerit_ || (merit == bestMerit_ && candidate.span.start < best_->span.start))) return;
    bestMerit_ = merit;
    best_ = candidate;
  }

  static constexpr size_t kLongestLead = 2000;
  static constexpr size_t kLongestMark = 20;

  const reading::Reply& reply_;
  std::string text_;  ///< the clean text without decoration, and without the JSON that has been read
  size_t count_;
  ItemNames names_;
  List list_;
  std::optional<Candidate> best_;
  int bestMerit_ = 0;
};

}  // namespace

Found<Numbers> ifPermutation(Found<Numbers> found, size_t count) {
  const std::string faults = faultsIn(*found.value, count);
  if (faults.empty()) return found;
  return {
      std::nullopt,
      {},
      {{"no_answer", "The list must hold each id from 1 to " + std::to_string(count) + " once." + faults, found.span}}};
}

Found<Numbers> readRanking(std::string_view text, const std::vector<std::string>& items) {
  const reading::Reply reply(text);
  auto best = Reader(reply, items).read();
  if (!best) return reply.missing<Numbers>("list of the items' ids");
  // Whether that is backwards depends on the criterion, which code cannot read.
  constexpr size_t kLongestLabel = 40;
  const size_t start = best->span.start;
  if (reading::Words(reading::before(reply.text(), start, std::min(start, kLongestLabel))).mention("worst to best"))
    return Found<Numbers>::nothing("The list may be backwards. It must start with the item that ranks first.");
  Notes notes;
  if (best->isReworded) notes.push_back({"reshaped", "The items were known by their words, which the reply changed."});
  return ifPermutation(reply.found(std::move(best->ids), best->span, std::move(notes)), items.size());
}

Found<Numbers> readBareRanking(std::string_view text, size_t count) {
  auto ids = parseNumbers(trim(text));
  if (!ids) return Found<Numbers>::nothing("The reply is not a list of ids in brackets.");
  return ifPermutation({std::move(ids), spanOf(trim(text), text)}, count);
}

}  // namespace thoughtgraph::ranking
