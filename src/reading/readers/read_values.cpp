// The readers of lists, JSON and counts.
#include <cmath>

#include "../../core/json.h"
#include "../candidates/counted_terms.h"
#include "../candidates/exact_json.h"
#include "../candidates/json_values.h"
#include "../candidates/loose_json.h"
#include "../candidates/number_lists.h"
#include "../candidates/pairs.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../readers.h"

namespace thoughtgraph {
namespace {

using namespace reading;

Found<Value> orEmptyInWords(Found<Value> found, const Reply& reply, const ReadingHints& hints, Value empty) {
  if (found.value || !hints.mayBeEmpty || found.notes.back().code != "no_answer" || !saysEmpty(reply.text()))
    return found;
  return reply.emptyInWords(std::move(empty));
}

std::optional<double> asCount(const Value& value, Repairs& repairs) {
  std::optional<double> count = value.isNumber() ? std::optional(value.number()) : std::nullopt;
  if (value.isString()) {
    repairs.add(Repair::NumberAsText);
    count = numberInWords(trim(value.text()));
    if (!count && value.text().size() < 80) {
      const std::string summed = "{\"n\": " + value.text() + "}";
      const CleanText clean(summed);
      const auto read = LooseJson(clean).readAt(0);
      if (read && read->ending == Ending::Complete && read->value["n"].isNumber()) count = read->value["n"].number();
    }
  }
  if (value.members().size() == 1 && value.has("count")) {
    repairs.add(Repair::Wrapper);
    return asCount(value["count"], repairs);
  }
  return count && *count >= 0 && std::isfinite(*count) && *count == std::trunc(*count) ? count : std::nullopt;
}

/// A term and its count, from ["Peru", 2], {"country": "Peru", "count": 2} or {"Peru": 2}.
std::optional<Value::Member> asRecord(const Value& record) {
  Value::Array fields = record.items();
  if (record.members().size() == 1) return record.members()[0];
  for (const auto& [key, field] : record.members()) fields.push_back(field);
  if (fields.size() != 2) return std::nullopt;
  if (fields[0].isNumber()) std::swap(fields[0], fields[1]);
  return fields[0].isString() ? std::optional(Value::Member{fields[0].text(), fields[1]}) : std::nullopt;
}

std::optional<Value> asCounts(const Value& value, Repairs& repairs) {
  if (!value.isObject() && value.items().empty()) return std::nullopt;
  Value::Object members = value.members();
  for (const Value& item : value.items()) {
    auto record = asRecord(item);
    if (!record) return std::nullopt;
    members.push_back(std::move(*record));
    repairs.add(Repair::Wrapper);
  }
  Value::Object counts;
  for (const auto& [term, written] : members) {
    const auto count = asCount(written, repairs);
    if (count) {
      counts.emplace_back(std::string(trim(term)), *count);
    } else if (written.isString() && isAboutTheAnswer(term)) {
      repairs.add(Repair::StrayKey);
    } else {
      return std::nullopt;
    }
  }
  if (counts.empty() && !members.empty()) return std::nullopt;
  return withoutRepeatedKeys(std::move(counts), repairs);
}

std::optional<Value> asJson(const Value& value, const Repairs& repairs) {
  return isProseInBrackets(value, repairs) || !(value.isArray() || value.isObject()) ? std::nullopt
                                                                                     : std::optional(value);
}

}  // namespace

std::optional<Found<Numbers>> readPlainNumbers(std::string_view reply) {
  constexpr std::string_view kLabel = "Output:";
  std::string_view list = trim(reply);
  if (list.starts_with(kLabel)) list = trim(list.substr(kLabel.size()));
  auto numbers = reply.size() <= limits::kReplyBytes ? parseNumbers(list) : std::nullopt;
  if (!numbers || std::ranges::any_of(*numbers, isPastExactIntegers)) return std::nullopt;
  // Commas of two kinds, or one before a zero, may separate thousands.
  const auto spaces = static_cast<size_t>(std::ranges::count(list, ' '));
  if (spaces == 0 ? contains(list, ",0") : spaces + 1 != numbers->size()) return std::nullopt;
  return Found<Numbers>{std::move(numbers), spanOf(list, reply)};
}

Found<Numbers> readNumbers(std::string_view text, const ReadingHints& hints) {
  if (auto plain = readPlainNumbers(text)) return std::move(*plain);
  const Reply reply(text);
  Found<Value> list = choose(reply, numberLists(reply.clean(), hints.mayBeEmpty), "list of numbers", hints);
  return orEmptyInWords(std::move(list), reply, hints, Value::array()).map([](const Value& value) {
    Numbers numbers;
    for (const Value& item : value.items()) numbers.push_back(item.number());
    return numbers;
  });
}

Found<Value> readJson(std::string_view text) {
  if (auto exact = exactJson(text, Numerals::Kept)) {
    return {std::move(exact->value), exact->span, exact->repairs.notes(exact->span)};
  }
  const Reply reply(text);
  return choose(reply, jsonValues(reply, asJson, {}, Numerals::Kept), "JSON value");
}

Found<Value> readCounts(std::string_view text, const ReadingHints& hints) {
  const Reply reply(text);
  const Candidates candidates = jsonValues(reply, asCounts, countedTerms(reply.clean()));
  return orEmptyInWords(choose(reply, candidates, "table of counts", hints), reply, hints, Value::object());
}

}  // namespace thoughtgraph
