#include "table.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_map>

#include "../../core/json.h"
#include "../../core/text.h"
#include "rows.h"

namespace thoughtgraph::extraction {
namespace {

using Doubt = Row::Doubt;

/// The kinds of note, in the order in which they are given. Those before Settled make a run incomplete.
enum Remark : uint8_t { Empty, Unread, Unsupported, Conflict, Settled, Withdrawn, RemarkCount };

std::vector<const Doubt*> standingFirst(const std::vector<Doubt>& doubts) {
  std::vector<const Doubt*> ordered;
  for (const bool isWithdrawn : {false, true}) {
    for (const Doubt& doubt : doubts) {
      if (doubt.isWithdrawn == isWithdrawn) ordered.push_back(&doubt);
    }
  }
  return ordered;
}

class Table {
 public:
  explicit Table(const Plan& plan) : plan_(plan), form_(plan.form) {}

  void add(const State& state) {
    const DocumentRows found(state, plan_);
    source_ = found.document;
    chosen_.clear();
    for (const Value& choice : state["chosen"].items())
      chosen_[toJson(choice.without("version"))] = static_cast<size_t>(choice["version"].number());
    for (const Span& stretch : found.unread) {
      unread_.emplace_back(placeOf(stretch));
      if (plan_.parts[source_].empty()) {
        remark(Empty, where({}) + " has no text.");
      } else {
        remark(Unread, "No usable reply for " + where(stretch) + ", from \"" + excerpt(textOf(stretch)) + "\".");
      }
    }
    for (size_t row = 0; row < found.rows.size(); ++row) addRow(found, row);
    addStrays(found);
  }

  Conclusion finish() {
    Conclusion conclusion{std::move(answer_), Value::object({{"cells", std::move(cells_)},
                                                             {"rows", std::move(rows_)},
                                                             {"gaps", std::move(gaps_)},
                                                             {"conflicts", std::move(conflicts_)},
                                                             {"rejected", std::move(rejected_)},
                                                             {"unread", std::move(unread_)}})};
    constexpr std::array<const char*, RemarkCount> kCodes{"empty_document", "unread",  "unsupported",
                                                          "conflict",       "settled", "withdrawn"};
    constexpr size_t kMostNotes = 20;
    for (size_t kind = 0; kind < RemarkCount; ++kind) {
      const std::vector<std::string>& messages = remarks_[kind];
      for (size_t i = 0; i < std::min(messages.size(), kMostNotes); ++i)
        conclusion.notes.push_back({kCodes[kind], messages[i]});
      if (messages.size() > kMostNotes) {
        conclusion.notes.push_back(
            {kCodes[kind], "The evidence has " + std::to_string(messages.size() - kMostNotes) + " more like these."});
      }
      conclusion.complete &= kind >= Settled || messages.empty();
    }
    return conclusion;
  }

 private:
  static std::span<const Row> rowsWithin(const std::vector<Row>& rows, Span stretch) {
    const auto startOf = [](const Row& row) { return row.anchor.value_or(Span()).start; };
    return {std::ranges::lower_bound(rows, stretch.start, {}, startOf),
            std::ranges::lower_bound(rows, stretch.end, {}, startOf)};
  }

  void addStrays(const DocumentRows& found) {
    std::unordered_set<std::string> seen;
    for (const Doubt* stray : standingFirst(found.strays)) {
      const auto hasIt = [&](const Row& row) { return stray->field && row.has(*stray->field, stray->value); };
      // A later reading may have quoted it rightly, or made it up again.
      if (stray->isWithdrawn && std::ranges::any_of(rowsWithin(found.rows, stray->stretch), hasIt)) continue;
      if (!seen.insert(toJson(Value::array({stray->field.value_or(0), stray->value, stray->quote}))).second) continue;
      reject(*stray, {});
      remark(stray->isWithdrawn ? Withdrawn : Unsupported,
             "Left out of " + where(stray->stretch) + ": " + inWords(*stray));
    }
  }

  void addRow(const DocumentRows& found, size_t index) {
    const Row& row = found.rows[index];
    // With `each`, a row rests on the stretch that names its thing, and that has been read.
    const bool isUnread = form_.each.empty() && !found.unread.empty();
    Value::Object values;
    for (const size_t field : form_.allFields()) {
      const char* gap = isUnread ? "unread" : nullptr;
      if (const char* doubt = weighDoubts(row, field)) gap = doubt;
      const bool isList = form_.fields[field].isList;
      Value value = isList ? listOf(row.values[field]) : oneOf(row.values[field], index);
      if (!isList && value.isNull() && !row.values[field].empty()) gap = "conflict";
      if (row.values[field].empty() && gap) value = {};
      if (row.values[field].empty() && !gap) gap = "absent";
      if (gap) gaps_.push_back(cellAt(field).with({{"reason", gap}}));
      values.emplace_back(form_.fields[field].name, value);
    }
    rows_.push_back(row.anchor ? Value(quoteAt(*row.anchor)) : Value::object({{"source", source_}}));
    answer_.emplace_back(std::move(values));
  }

  /// Files the field's doubts, and gives the reason for its gap if any of them stands.
  const char* weighDoubts(const Row& row, size_t field) {
    const char* gap = nullptr;
    // A model may repeat itself, and another reading may have quoted the same value rightly.
    std::unordered_set<std::string> seen;
    for (const Doubt* doubt : standingFirst(row.doubts)) {
      if (doubt->field != field || row.has(field, doubt->value) || !seen.insert(toJson(doubt->value)).second) continue;
      if (doubt->kind == Fault::Kind::Missing) {
        if (doubt->isWithdrawn) continue;
        if (!gap) gap = "unread";
        remark(Unread, "No usable reply for " + fieldName(field) + " in " + where(row.anchor) + ".");
        continue;
      }
      reject(*doubt, answer_.size());
      // The other entries of a list do not make up for one that is gone.
      if (doubt->isWithdrawn && (form_.fields[field].isList ? doubt->isReplaced : !row.values[field].empty())) continue;
      // Where the quote was real, the model may only have given up on a value that code cannot read.
      const bool stands = !doubt->isWithdrawn || doubt->kind == Fault::Kind::Unsupported;
      if (stands) gap = "unsupported";
      remark(stands ? Unsupported : Withdrawn, "Left out of " + where(row.anchor) + ": " + inWords(*doubt));
    }
    return gap;
  }

  Value listOf(const std::vector<Finding>& findings) {
    Value::Array values;
    for (const Finding& finding : findings) {
      cells_.push_back(cellAt(finding.field).with({{"index", values.size()}}).with(quoteAt(finding.quote)));
      values.push_back(finding.value);
    }
    return values;
  }

  Value oneOf(const std::vector<Finding>& findings, size_t rowInDocument) {
    if (findings.empty()) return {};
    const size_t field = findings.front().field;
    size_t index = 0;
    if (findings.size() > 1) {
      const auto choice = chosen_.find(toJson(Value::object({{"row", rowInDocument}, {"field", field}})));
      index = choice == chosen_.end() ? findings.size() : choice->second;
      addConflict(findings, index);
    }
    if (index >= findings.size()) return {};
    cells_.push_back(cellAt(field).with(quoteAt(findings[index].quote)));
    return findings[index].value;
  }

  void addConflict(const std::vector<Finding>& findings, size_t chosen) {
    const size_t field = findings.front().field;
    const bool isSettled = chosen < findings.size();
    Value::Array versions;
    std::vector<std::string> words;
    for (const auto& [_, value, quote] : findings) {
      versions.push_back(Value::object({{"value", value}}).with(quoteAt(quote)));
      words.push_back(excerpt(toJson(value)) + " (" + pageAt(quote, ": ") + "\"" + excerpt(textOf(quote)) + "\")");
    }
    const Value conflict = cellAt(field).with({{"versions", std::move(versions)}});
    conflicts_.push_back(isSettled ? conflict.with({{"chosen", chosen}}) : conflict);
    constexpr size_t kMostNamed = 4;
    remark(isSettled ? Settled : Conflict,
           where({}) + " has several values for " + fieldName(field) + ": " + listed(words, kMostNamed) + "." +
               (isSettled ? " The model chose " + excerpt(toJson(findings[chosen].value)) + "." : ""));
  }

  void reject(const Doubt& doubt, std::optional<size_t> row) {
    Value::Object members{{"source", source_}};
    if (row) members.emplace_back("row", *row);
    if (doubt.field) members.emplace_back("field", form_.fields[*doubt.field].name);
    members.insert(members.end(), {{"value", doubt.value}, {"quote", doubt.quote}, {"reason", doubt.reason}});
    rejected_.emplace_back(std::move(members));
  }

  void remark(Remark kind, std::string message) { remarks_[kind].push_back(std::move(message)); }

  Value cellAt(size_t field) const {
    return Value::object({{"row", answer_.size()}, {"field", form_.fields[field].name}});
  }

  Value::Object placeOf(Span span) const {
    Value::Object members{{"source", source_}, {"span", toValue(plan_.documents.inUnits({source_, span}))}};
    if (const size_t page = plan_.documents.pageOf({source_, span})) members.emplace_back("page", page);
    return members;
  }

  Value::Object quoteAt(Span span) const {
    Value::Object members = placeOf(span);
    members.emplace_back("quote", textOf(span));
    return members;
  }

  std::string_view textOf(Span span) const { return plan_.documents.text({source_, span}); }
  std::string fieldName(size_t field) const { return "\"" + excerpt(form_.fields[field].name) + "\""; }

  std::string pageAt(Span span, const char* after) const {
    const size_t page = plan_.documents.pageOf({source_, span});
    return page == 0 ? "" : "page " + std::to_string(page) + after;
  }

  /// "lease.pdf, page 4".
  std::string where(std::optional<Span> span) const {
    const std::string page = span ? pageAt(*span, "") : "";
    return plan_.documents.name(source_) + (page.empty() ? "" : ", " + page);
  }

  std::string inWords(const Doubt& doubt) const {
    const std::string what = doubt.field ? excerpt(toJson(doubt.value)) + " for " + fieldName(*doubt.field) : "a row";
    const std::string quote = doubt.quote.empty() ? "" : " (\"" + excerpt(doubt.quote) + "\")";
    return what + ", since " + doubt.reason + quote + "." +
           (doubt.isWithdrawn ? " Asked again, the model dropped it." : "");
  }

  const Plan& plan_;
  const Form& form_;
  /// The document that is being added, and the versions that were chosen in it.
  size_t source_ = 0;
  std::unordered_map<std::string, size_t> chosen_;
  Value::Array answer_, cells_, rows_, gaps_, conflicts_, rejected_, unread_;
  std::array<std::vector<std::string>, RemarkCount> remarks_;
};

}  // namespace

Conclusion tableOf(const States& documents, const Plan& plan) {
  Table table(plan);
  for (const State& document : documents) table.add(document);
  return table.finish();
}

}  // namespace thoughtgraph::extraction
