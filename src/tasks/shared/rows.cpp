#include "rows.h"

#include <algorithm>

#include "../../core/error.h"
#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"

namespace thoughtgraph {
namespace {

std::string cellText(const Value& cell) {
  return cell.isNull() ? "" : inlined(cell.isString() ? cell.text() : toJson(cell, JsonStyle::Spaced));
}

/// "subject: Late parcel | body: It has been a week". A single chosen column needs no name.
std::string rowText(const Value& row, const std::vector<std::string>& columns) {
  if (columns.size() == 1) return cellText(row[columns.front()]);
  std::vector<std::string> cells;
  const auto add = [&](const std::string& column, const Value& cell) {
    if (const std::string text = cellText(cell); !text.empty()) cells.push_back(inlined(column) + ": " + text);
  };
  for (const std::string& column : columns) add(column, row[column]);
  if (columns.empty()) {
    for (const auto& [column, cell] : row.members()) add(column, cell);
  }
  return join(cells, " | ");
}

/// A misspelt column would show the model nothing.
std::vector<std::string> checkedColumns(const Field& columns, const Value::Array& items) {
  if (!columns.present()) return {};
  if (columns.items().empty()) columns.fail("is empty; name the columns to show, or leave it out to show all");
  const auto firstRow = std::ranges::find_if(items, &Value::isObject);
  if (firstRow == items.end() && !items.empty()) columns.fail("is for rows, and the items are plain texts");
  for (const Field& column : columns.items()) {
    const auto hasIt = [&name = column.text()](const Value& row) {
      return std::ranges::find(row.members(), name, &Value::Member::first) != row.members().end();
    };
    if (items.empty() || std::ranges::any_of(items, hasIt)) continue;
    std::vector<std::string> known;
    for (const Value::Member& cell : firstRow->members()) known.push_back(cell.first);
    column.fail("is \"" + excerpt(column.text()) + "\", which no row has. The first row has " + listed(known));
  }
  return columns.texts();
}

/// "200,000".
std::string withCommas(size_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

}  // namespace

std::vector<std::string> shownItems(const Field& input, size_t most) {
  const Field given = input["items"];
  if (!given.value().isArray()) given.expected("an array");
  const Value::Array& items = given.value().items();
  if (items.size() > most) {
    limitExceeded(given.name() + " has " + counted(items.size(), "item") + ", more than the limit of " +
                  withCommas(most));
  }
  const std::vector<std::string> columns = checkedColumns(input["columns"], items);
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Value& item : items) {
    if (!item.isString() && !item.isObject()) given.items()[texts.size()].expected("a string, or a row as an object");
    texts.push_back(item.isString() ? inlined(item.text()) : rowText(item, columns));
  }
  return texts;
}

std::string startWithin(std::string_view text, size_t tokens, size_t (*tokensOf)(std::string_view)) {
  size_t fits = 0;
  for (size_t tooLong = text.size(); tooLong - fits > 1;) {
    const size_t middle = (fits + tooLong) / 2;
    (tokensOf(text.substr(0, middle)) < tokens ? fits : tooLong) = middle;
  }
  while (fits > 0 && (static_cast<unsigned char>(text[fits]) & 0xC0) == 0x80) --fits;
  return std::string(text.substr(0, fits)) + "…";
}

}  // namespace thoughtgraph
