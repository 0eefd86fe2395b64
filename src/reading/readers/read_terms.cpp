#include <utility>

#include "../candidates/json_values.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../readers.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr size_t kLongestTerm = 80;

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
  item = item.substr(0, std::min({item.find(" ("), item.find(": "), item.find(" - ")}));
  const auto isPadding = [](char c) { return isGap(c) || isQuote(c) || c == ','; };
  item.remove_prefix(skipWhile(item, 0, isPadding));
  if (item.ends_with('.') && std::ranges::count(item, '.') == 1) item.remove_suffix(1);
  return item.substr(0, skipBackWhile(item, item.size(), isPadding));
}

bool looksLikeTerm(std::string_view term) {
  return !term.empty() && term.size() <= kLongestTerm && std::ranges::count(term, ' ') < 6;
}

Value writtenTerm(const Reply& reply, std::string_view term) {
  return reply.clean().inReply(spanOf(term, reply.text())).of(reply.clean().reply());
}

Candidates bulletedLists(const Reply& reply) {
  Candidates lists;
  Candidate list;
  Value::Array terms;
  const auto close = [&] {
    if (terms.empty()) return;
    list.value = std::exchange(terms, {});
    list.repairs.add(Repair::Layout);
    lists.push_back(std::exchange(list, {}));
  };
  const std::string_view text = reply.text();
  for (size_t start = skipWhile(text, 0, isGap); start < text.size();) {
    const size_t content = afterBullet(text, start);
    const size_t end = lineEnd(text, start);
    const std::string_view item = Span{content, end}.of(text);
    if (!terms.empty() && startsWithEllipsis(item)) {
      list.ending = Ending::Elided;
    } else if (content > start && text[start] != '#' && looksLikeTerm(bareTerm(item))) {
      list.span = {terms.empty() ? start : list.span.start, end};
      terms.push_back(writtenTerm(reply, bareTerm(item)));
    } else {
      close();
    }
    start = skipWhile(text, end, isGap);
  }
  close();
  return lists;
}

/// "Peru, Oman and Chad", where that is all of the reply after its label.
std::optional<Found<Value>> oneLine(const Reply& reply) {
  std::string_view line = trim(reply.text());
  line = trim(line.substr(line.rfind(':') + 1));
  const bool isSentence = line.ends_with('.') && !contains(line, ',') && contains(line, ' ');
  if (isSentence || line.ends_with(',') || line.find_first_of("[{!?") != kNowhere || isRefusal(reply.text()))
    return std::nullopt;
  Value::Array terms;
  for (std::string_view item : split(line, contains(line, '\n') ? '\n' : contains(line, ';') ? ';' : ',')) {
    if (item.starts_with(" and ")) item.remove_prefix(5);
    if (!looksLikeTerm(bareTerm(item)) || startsWithEllipsis(trim(item))) return std::nullopt;
    terms.push_back(writtenTerm(reply, bareTerm(item)));
  }
  Repairs repairs;
  repairs.add(Repair::Layout);
  return reply.found<Value>(std::move(terms), spanOf(line, reply.text()), repairs.notes({}));
}

}  // namespace

Found<Value> readTerms(std::string_view text) {
  const Reply reply(text);
  Found<Value> found = choose(reply, jsonValues(reply, asTerms, bulletedLists(reply)), "list of terms");
  // Several lists may be groups of one, and to take the first would lose the others' terms.
  const bool hasRivals =
      std::ranges::any_of(found.notes, [](const Note& note) { return note.code == "several_answers"; });
  if (hasRivals && !Words(reply.text()).mention("output|final|answer|corrected")) {
    return Found<Value>::nothing("The reply holds several lists of terms, where one is wanted.");
  }
  if (found.value || found.notes.back().code == "truncated") return found;

  Found<Value> counted = readCounts(text, {{}, true});
  if (counted.value) {
    return std::move(counted).map([](const Value& counts) {
      Value::Array terms;
      for (const auto& [term, count] : counts.members()) {
        if (count.number() > 0) terms.emplace_back(term);
      }
      return Value(std::move(terms));
    });
  }
  return oneLine(reply).value_or(std::move(found));
}

}  // namespace thoughtgraph
