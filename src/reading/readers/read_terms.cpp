#include <utility>

#include "../candidates/json_values.h"
#include "../candidates/pairs.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/decoration.h"
#include "../clean/scan.h"
#include "../readers.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr size_t kLongestTerm = 80;

Value termsCounted(const Value& counts) {
  Value::Array terms;
  for (const auto& [term, count] : counts.members()) {
    if (count.number() > 0 && !isAboutTheAnswer(term)) terms.emplace_back(term);
  }
  return terms;
}

std::optional<Value> asTerms(const Value& value, Repairs& repairs) {
  Value::Array items = value.items();
  // Terms may come in groups: {"Asia": […], "Europe": […]}.
  for (const auto& [group, members] : value.members()) {
    if (!members.isArray() || Words(group.substr(0, kLongestTerm)).mention("not|non|exclud*|reject*|input"))
      return std::nullopt;
    items.push_back(members);
  }
  if (!value.isArray() && items.empty()) return std::nullopt;
  Value::Array terms;
  for (const Value& item : items) {
    if (item.isArray()) {
      const auto group = asTerms(item, repairs);
      if (!group) return std::nullopt;
      terms.insert(terms.end(), group->items().begin(), group->items().end());
      repairs.add(Repair::Wrapper);
      continue;
    }
    const Value& term = item.members().empty() ? item : item.members().front().second;
    if (!term.isString()) return std::nullopt;
    if (item.isObject()) repairs.add(Repair::Wrapper);
    terms.emplace_back(trim(term.text()));
  }
  return terms;
}

/// Without quotes, a full stop, or a remark after it: "Peru (twice)", "Peru: a country".
std::string_view bareTerm(std::string_view item) {
  item = item.substr(0, std::min({item.find(" ("), item.find(": "), item.find(" - "), item.find(kLongDash),
                                  item.find(" -> "), item.find(" x ")}));
  const auto isPadding = [](char c) { return isGap(c) || isQuote(c) || c == ','; };
  item.remove_prefix(skipWhile(item, 0, isPadding));
  if (item.ends_with('.') && std::ranges::count(item, '.') == 1) item.remove_suffix(1);
  return item.substr(0, skipBackWhile(item, item.size(), isPadding));
}

bool looksLikeTerm(std::string_view term) {
  return !term.empty() && term.size() <= kLongestTerm && std::ranges::count(term, ' ') < 6;
}

/// The lists of a reply that are not JSON.
class LaidOut {
 public:
  explicit LaidOut(const Reply& reply) : reply_(reply), plain_(withoutDecoration(reply.clean())), text_(plain_) {}

  /// Bulleted lists and tables.
  Candidates lists() {
    for (size_t start = skipWhile(text_, 0, isGap); start < text_.size();) {
      const auto table = tableAt(text_, start);
      const size_t end = table ? table->span.end : lineEnd(text_, start);
      table ? addTable(*table) : addLine({start, end});
      start = skipWhile(text_, end, isGap);
    }
    close();
    return std::move(lists_);
  }

  /// "Peru, Oman and Chad", where that is all of its paragraph after the label, and sentences alone follow.
  std::optional<Found<Value>> oneLine() const {
    std::string_view line = trim(text_);
    size_t gap = line.find("\n\n");
    if (gap != kNowhere && trim(line.substr(0, gap)).ends_with(':'))
      gap = line.find("\n\n", skipWhile(line, gap, isGap));
    if (gap != kNowhere && isAnyOf(line.back(), ".!?") && !retracts(Words(line.substr(gap, 300))) &&
        !isAnyOf(trim(line.substr(0, gap)).back(), ".!")) {
      line = line.substr(0, gap);
    }
    if (line.find_first_of("[{") != kNowhere || std::ranges::count(line, ':') > 2) return std::nullopt;
    line = trim(line.substr(line.rfind(':') + 1));
    const bool isSentence = line.ends_with('.') && !contains(line, ',') && contains(line, ' ');
    if (isSentence || line.ends_with(',') || line.find_first_of("!?") != kNowhere || isRefusal(text_))
      return std::nullopt;
    Value::Array terms;
    for (std::string_view item : split(line, contains(line, '\n') ? '\n' : contains(line, ';') ? ';' : ',')) {
      if (item.starts_with(" and ")) item.remove_prefix(5);
      if (!looksLikeTerm(bareTerm(item)) || startsWithEllipsis(trim(item))) return std::nullopt;
      terms.push_back(written(bareTerm(item)));
    }
    Repairs repairs;
    repairs.add(Repair::Layout);
    return reply_.found<Value>(std::move(terms), spanOf(line, text_), repairs.notes({}));
  }

 private:
  Value written(std::string_view term) const {
    return reply_.clean().inReply(spanOf(term, text_)).of(reply_.clean().reply());
  }

  void addLine(Span line) {
    const size_t content = afterBullet(text_, line.start);
    const std::string_view item = Span{content, line.end}.of(text_);
    const size_t indent = line.start - skipBackWhile(text_, line.start, isBlank);
    const std::string_view term = bareTerm(item);
    const bool headsGroup = isBlank(byteAt(text_, line.end + 1 + indent)) && trim(item).ends_with(':');
    if (!terms_.empty() && startsWithEllipsis(item)) {
      list_.ending = Ending::Elided;
    } else if (!terms_.empty() && indent > indent_ + 1) {
      // What is indented under a term says more about it.
      list_.span.end = line.end;
    } else if (content == line.start || text_[line.start] == '#' || !looksLikeTerm(term)) {
      close();
      isRemark_ = !lists_.empty() && opensRemarks(Words(item.substr(0, kLongestTerm)));
    } else if (!headsGroup && !isTotal(term, item)) {
      if (terms_.empty()) indent_ = indent;
      list_.span = {terms_.empty() ? line.start : list_.span.start, line.end};
      terms_.push_back(written(term));
    }
  }

  /// "Total: 5", but not the term "Total".
  bool isTotal(std::string_view term, std::string_view item) const {
    const auto count = countIn(trim(item.substr(item.rfind(':') + 1)));
    return count && !terms_.empty() &&
           (isAboutTheAnswer(term) || (namesTotal(term) && *count >= static_cast<double>(terms_.size())));
  }

  void addTable(const Table& table) {
    close();
    const auto column = termColumn(table);
    if (!column) return;
    for (const Table::Row& row : table.rows) {
      const std::string_view term = bareTerm(row[*column]);
      if (looksLikeTerm(term) && !isAboutTheAnswer(term)) terms_.push_back(written(term));
    }
    list_.span = table.span;
    list_.ending = table.ending;
    close();
  }

  void close() {
    list_.repairs.add(Repair::Layout);
    list_.value = std::exchange(terms_, {});
    if (!list_.value.items().empty() && !isRemark_) lists_.push_back(std::move(list_));
    list_ = {};
  }

  const Reply& reply_;
  std::string plain_;
  std::string_view text_;
  Candidates lists_;
  Candidate list_;
  Value::Array terms_;
  size_t indent_ = 0;
  bool isRemark_ = false;  ///< the list stands under "Notes:", after the answer
};

}  // namespace

Found<Value> readTerms(std::string_view text) {
  const Reply reply(text);
  LaidOut laidOut(reply);
  Found<Value> found = choose(reply, jsonValues(reply, asTerms, laidOut.lists()), "list of terms");
  // Several lists may be groups of one, and to take the first would lose the others' terms.
  const bool hasRivals =
      std::ranges::any_of(found.notes, [](const Note& note) { return note.code == "several_answers"; });
  if (hasRivals && !Words(reply.text()).mention("output|final|answer|corrected")) {
    return Found<Value>::nothing("The reply holds several lists of terms, where one is wanted.");
  }
  if (found.value || found.notes.back().code == "truncated") return found;

  Found<Value> counted = readCounts(text, {{}, true});
  auto line = laidOut.oneLine();
  // A count below the line is a remark on it: "Each is named once."
  if (counted.value && !(line && line->span.end <= counted.span.start)) return std::move(counted).map(termsCounted);
  return line ? std::move(*line) : std::move(found);
}

}  // namespace thoughtgraph
