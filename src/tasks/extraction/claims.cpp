#include "claims.h"

#include <algorithm>
#include <array>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../reading/readers.h"
#include "../../reading/reply.h"
#include "../../reading/schema/keywords.h"
#include "../../text/letters.h"

namespace thoughtgraph::extraction {
namespace {

using Asked = std::vector<size_t>;
using Claimed = std::vector<ClaimedThing>;

/// "start date", "Start_Date" and "startDate" are one key.
std::string looseKey(std::string_view name) {
  std::string key = foldedText(unescapeTags(name));
  std::erase_if(key, [](char c) { return contains(" _-", c); });
  return key;
}

bool leavesBraceOpen(std::string_view json) {
  int open = 0;
  bool isInString = false;
  for (size_t at = 0; at < json.size(); at += json[at] == '\\' ? 2 : 1) {
    if (json[at] == '"') isInString = !isInString;
    if (!isInString) open += static_cast<int>(json[at] == '{') - static_cast<int>(json[at] == '}');
  }
  return open > 0 && !isInString;
}

size_t quotesIn(std::string_view text) {
  constexpr std::string_view kKey = "\"quote\"";
  size_t count = 0;
  for (size_t at = text.find(kKey); at != std::string_view::npos; at = text.find(kKey, at + 1)) ++count;
  return count;
}

/// Of several JSON values, or of a repeated key, only one is read. Where a form takes many entries, the others may be
/// entries too, and no drafts.
bool losesEntries(std::string_view reply, const Found<Value>& json, const Form& form) {
  const bool takesMany = !form.each.empty() || std::ranges::any_of(form.fields, &FormField::isList);
  if (!takesMany) return false;
  const Value read = json.value.value_or(Value());
  const bool isOneRow = !form.each.empty() && read.isObject() && !read.has("rows");
  if (isOneRow && std::ranges::count(json.notes, "several_answers", &Note::code) > 0) return true;
  const size_t kept = quotesIn(toJson(read));
  // Those in the model's reasoning do not count.
  return quotesIn(reply) > kept && quotesIn(reading::Reply(reply).text()) > kept;
}

class ClaimReader {
 public:
  ClaimReader(const Form& form, const Asked& asked) : form_(form), asked_(asked) {}

  /// Nothing if the value is not a filled form, nor wraps one.
  std::optional<ClaimedThing> thingIn(const Value& row) const {
    if (!hasAnyField(row)) {
      if (row.items().size() == 1) return thingIn(row.items().front());
      const Value& inner = row.members().size() == 1 ? row.members().front().second : row["fields"];
      return inner.isNull() ? std::nullopt : thingIn(inner);
    }
    ClaimedThing thing;
    for (const size_t field : asked_) {
      const Value* entry = entryFor(field, row);
      if (!entry || !addClaims(field, *entry, "", thing.claims)) thing.missing.push_back(field);
    }
    return thing;
  }

  std::optional<Claimed> thingsIn(const Value& json) const {
    const bool isOneRow = json.has("fields") || (hasAnyField(json) && !json["rows"].isArray());
    if (isOneRow) return thingsIn(Value::array({json}));
    if (json.isObject()) {
      const Value& rows = json.members().size() == 1 ? json.members().front().second : json["rows"];
      return rows.isArray() || rows.isObject() ? thingsIn(rows) : std::nullopt;
    }
    Claimed things;
    for (const Value& row : json.items()) {
      auto thing = thingIn(hasAnyField(row["fields"]) ? row["fields"] : row);
      if (!thing) return std::nullopt;
      thing->quote = unescapeTags(row["quote"].text());
      things.push_back(std::move(*thing));
    }
    return things;
  }

 private:
  const Value* entryFor(size_t field, const Value& row) const {
    const std::string& name = form_.fields[field].name;
    if (const Value* exact = reading::memberOf(row, name)) return exact;
    const std::string wanted = looseKey(name);
    for (const auto& [key, entry] : row.members()) {
      const bool isAnothers = std::ranges::find(form_.fields, key, &FormField::name) != form_.fields.end();
      if (!isAnothers && looseKey(key) == wanted) return &entry;
    }
    return nullptr;
  }

  bool hasAnyField(const Value& row) const {
    return row.isObject() && std::ranges::any_of(asked_, [&](size_t field) { return entryFor(field, row); });
  }

  /// Models that never saw the schema write null in words.
  static bool saysNothing(const Value& value, const std::string& quote) {
    constexpr auto kWords = std::to_array<std::string_view>(
        {"null", "none", "n/a", "unknown", "not stated", "not specified", "not mentioned", "not provided"});
    const std::string words = lowercase(trim(value.text()));
    return value.isNull() || (value.isString() && words.empty()) ||
           (trim(quote).empty() && std::ranges::find(kWords, words) != kWords.end());
  }

  /// False if some of the entry is in no known form.
  static bool addClaims(size_t field, const Value& entry, const std::string& quote, std::vector<Claim>& claims) {
    if (entry.isArray()) {
      bool isRead = true;
      for (const Value& each : entry.items()) isRead &= addClaims(field, each, quote, claims);
      return isRead;
    }
    if (entry.isObject()) {
      const Value* value = reading::memberOf(entry, "value");
      return value && addClaims(field, *value, unescapeTags(entry["quote"].text()), claims);
    }
    if (!saysNothing(entry, quote)) {
      claims.push_back({field, entry.isString() ? unescapeTags(entry.text()) : entry, quote});
    } else if (!trim(quote).empty()) {
      claims.push_back({field, {}, quote});
    }
    return true;
  }

  const Form& form_;
  const Asked& asked_;
};

}  // namespace

Found<Claimed> readClaims(std::string_view reply, const Form& form, const Asked& asked) {
  Found<Value> json = readJson(reply);
  if (!json.value) return {std::nullopt, {}, std::move(json.notes)};
  // Rows or values may have been yet to come.
  if (!json.notes.empty() && leavesBraceOpen(json.span.of(reply)))
    return {std::nullopt, {}, {{"truncated", "The reply ends before its JSON does.", json.span}}};
  if (losesEntries(reply, json, form))
    return Found<Claimed>::nothing("The reply has several JSON values, or repeats a key. Give all entries in one.");

  const ClaimReader reader(form, asked);
  std::optional<Claimed> things;
  if (!form.each.empty()) {
    things = reader.thingsIn(*json.value);
  } else if (auto thing = reader.thingIn(*json.value)) {
    things = Claimed{std::move(*thing)};
  }
  if (!things) return Found<Claimed>::nothing("The reply does not have the form's fields, in the shape asked for.");
  return {std::move(things), json.span, std::move(json.notes)};
}

}  // namespace thoughtgraph::extraction
