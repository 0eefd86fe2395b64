#include "rows.h"

#include <algorithm>

#include "../../core/order.h"
#include "reading_rounds.h"
#include "support.h"

namespace thoughtgraph::extraction {
namespace {

std::string keyIn(size_t field, const Value& value) { return std::to_string(field) + " " + keyOf(value); }

/// How surely a thing is that of a row; 0 if it is another. Only their places in the text can tell, since two payments
/// may agree in every field.
size_t sameness(const Row& row, const Thing& thing, const Form& form) {
  const bool isSamePassage = row.anchor && thing.anchor && overlap(*row.anchor, *thing.anchor);
  const auto sharesPlace = [&](const Finding& finding) {
    return std::ranges::any_of(row.values[finding.field],
                               [&](const Finding& known) { return overlap(known.quote, finding.quote); });
  };
  if (!isSamePassage && std::ranges::none_of(thing.findings, sharesPlace)) return 0;
  size_t agreeing = 0;
  size_t elsewhere = 0;
  size_t differing = 0;
  for (const Finding& finding : thing.findings) {
    if (row.has(finding.field, finding.value)) {
      ++(sharesPlace(finding) ? agreeing : elsewhere);
    } else if (!row.values[finding.field].empty() && !form.fields[finding.field].isList) {
      ++differing;
    }
  }
  if (!isSamePassage) return differing + elsewhere == 0 ? agreeing : 0;
  // One sentence may name two things.
  return agreeing + elsewhere < differing ? 0 : 1 + (2 * (agreeing + elsewhere - differing));
}

/// Looks back only as far as the readings of the same part go.
void withdraw(std::vector<Row::Doubt>& doubts, Span stretch, Span part) {
  for (auto doubt = doubts.rbegin(); doubt != doubts.rend() && doubt->stretch.start >= part.start; ++doubt)
    doubt->isWithdrawn |= doubt->stretch == stretch;
}

/// A new value makes up for one that was rejected: itself, or else the last of its field.
void replaceDoubt(std::vector<Row::Doubt>& doubts, const Finding& finding, Span stretch) {
  Row::Doubt* replaced = nullptr;
  for (Row::Doubt& doubt : doubts) {
    if (doubt.stretch != stretch || doubt.field != finding.field || doubt.isReplaced) continue;
    replaced = &doubt;
    if (keyOf(doubt.value) == keyOf(finding.value)) break;
  }
  if (replaced) replaced->isReplaced = true;
}

void addTo(Row& row, const Thing& thing, Span stretch) {
  for (const Finding& finding : thing.findings) {
    if (!row.keys.insert(keyIn(finding.field, finding.value)).second) continue;
    row.values[finding.field].push_back(finding);
    replaceDoubt(row.doubts, finding, stretch);
  }
  for (const Fault& fault : thing.faults) row.doubts.push_back({fault, stretch});
}

constexpr size_t kNone = SIZE_MAX;

/// For each thing, which row from `first` on is about it, or kNone. No two things of one reading get the same row.
std::vector<size_t> rowsFor(const Things& things, const std::vector<Row>& rows, size_t first, const Form& form) {
  struct Pair {
    size_t thing, row, sameness;
  };
  std::vector<Pair> pairs;
  for (size_t thing = 0; thing < things.size(); ++thing) {
    for (size_t row = first; row < rows.size(); ++row) {
      if (const size_t score = sameness(rows[row], things[thing], form)) pairs.push_back({thing, row, score});
    }
  }
  stableSort(pairs, [](const Pair& a, const Pair& b) { return a.sameness > b.sameness; });
  std::vector<size_t> matches(things.size(), kNone);
  std::vector<bool> isTaken(rows.size() - first);
  for (const Pair& pair : pairs) {
    if (matches[pair.thing] != kNone || isTaken[pair.row - first]) continue;
    matches[pair.thing] = pair.row;
    isTaken[pair.row - first] = true;
  }
  return matches;
}

std::vector<Span> joined(std::vector<Span> spans) {
  stableSort(spans, [](Span a, Span b) { return a.start < b.start; });
  std::vector<Span> all;
  for (const Span& span : spans) {
    if (all.empty() || span.start > all.back().end) all.push_back(span);
    all.back().end = std::max(all.back().end, span.end);
  }
  return all;
}

}  // namespace

bool Row::has(size_t field, const Value& value) const { return keys.contains(keyIn(field, value)); }

DocumentRows::DocumentRows(const State& state, const Plan& plan) : document(plan.documentOf(state)) {
  const Form& form = plan.form;
  const size_t size = plan.documents.text(document).size();
  const auto addRow = [&](std::optional<Span> anchor) {
    rows.push_back({anchor, std::vector<std::vector<Finding>>(form.fields.size())});
    return rows.size() - 1;
  };
  if (form.each.empty()) addRow(std::nullopt);
  // A part overlaps only its neighbours.
  size_t firstOfLastPart = 0;
  for (const State& part : state["parts"].items()) {
    if (plan.documentOf(part) != document) Field(part, "state").fail("is a part of another document");
    const size_t firstOfPart = rows.size();
    const Span whole = plan.partOf(part).span;
    for (const Value& saved : part["readings"].items()) {
      const Field reading(saved, "reading");
      const Span stretch = spanIn(reading["span"], size);
      const Things things = thingsIn(reading, form, size);
      const std::vector<size_t> matches =
          form.each.empty() ? std::vector<size_t>(things.size()) : rowsFor(things, rows, firstOfLastPart, form);
      withdraw(strays, stretch, whole);
      for (size_t i = 0; i < things.size(); ++i) {
        if (!form.each.empty() && !things[i].anchor) {
          for (const Fault& fault : things[i].faults) strays.push_back({fault, stretch});
          continue;
        }
        Row& row = rows[matches[i] == kNone ? addRow(things[i].anchor) : matches[i]];
        withdraw(row.doubts, stretch, whole);
        addTo(row, things[i], stretch);
      }
    }
    for (const Span& stretch : unreadIn(part, plan)) unread.push_back(stretch);
    firstOfLastPart = firstOfPart;
  }
  if (plan.parts[document].empty()) unread.push_back({0, size});
  unread = joined(std::move(unread));
  stableSort(rows, [](const Row& a, const Row& b) {
    return a.anchor.value_or(Span()).start < b.anchor.value_or(Span()).start;
  });
}

}  // namespace thoughtgraph::extraction
