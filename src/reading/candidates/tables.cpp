#include "tables.h"

#include "../choose/cues.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kMostColumns = 24;

std::string_view lineAt(std::string_view text, size_t at) {
  return at < text.size() ? trim(Span{at, lineEnd(text, at)}.of(text)) : std::string_view();
}

Table::Row cellsOf(std::string_view line) {
  if (line.starts_with('|')) line.remove_prefix(1);
  if (line.ends_with('|')) line.remove_suffix(1);
  Table::Row cells = split(line, '|');
  for (std::string_view& cell : cells) cell = trim(cell);
  return cells;
}

}  // namespace

bool Table::numbersRows(size_t column) const {
  for (size_t i = 0; i < rows.size(); ++i) {
    const auto number = numberAt(rows[i][column], 0);
    if (!number || number->value != static_cast<double>(i + 1)) return false;
  }
  return true;
}

bool Table::isHeaded(size_t column, std::string_view phrases) const {
  return Words(header[column].substr(0, 80)).mention(phrases);
}

std::optional<Table> tableAt(std::string_view text, size_t at) {
  const std::string_view header = lineAt(text, at);
  if (!contains(header, '|')) return std::nullopt;
  size_t end = lineEnd(text, at);
  const std::string_view rule = lineAt(text, end + 1);
  if (!contains(rule, '|') || !contains(rule, '-') || rule.find_first_not_of("|-: ") != kNowhere) return std::nullopt;
  Table table{cellsOf(header)};
  table.header.resize(std::min(table.header.size(), kMostColumns));
  for (end = lineEnd(text, end + 1); contains(lineAt(text, end + 1), '|'); end = lineEnd(text, end + 1)) {
    const std::string_view line = lineAt(text, end + 1);
    Table::Row row = cellsOf(line);
    if (!row.empty() && startsWithEllipsis(row[0])) {
      table.ending = Ending::Elided;
    } else if (header.ends_with('|') && !line.ends_with('|') && lineEnd(text, end + 1) == text.size()) {
      table.ending = Ending::CutOff;
    } else if (row.size() * 3 >= table.header.size() && std::ranges::any_of(line, isWordByte)) {
      row.resize(table.header.size(), line.substr(line.size()));
      table.rows.push_back(std::move(row));
    }
  }
  if (startsWithEllipsis(lineAt(text, end + 1))) table.ending = Ending::Elided;
  table.span = {at, end};
  return table;
}

bool isRule(std::string_view line) {
  line = trim(line);
  return line.size() >= 3 && line.find_first_not_of("-=*_ ") == kNowhere;
}

}  // namespace thoughtgraph::reading
