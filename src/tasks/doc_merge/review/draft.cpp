#include "draft.h"

#include <algorithm>
#include <utility>

#include "../../../core/text.h"

namespace thoughtgraph::merging::review {
namespace {

/// Where the spans of a text stand after some edits.
class Moves {
 public:
  Moves(const std::vector<Edit>& edits, const std::vector<Span>& results) : edits_(edits), results_(results) {}

  /// A span that reaches into a replaced stretch takes in all of the new text. What is inserted at its ends stays out.
  Span operator()(Span span) const {
    const size_t start = moved(span.start, false);
    return {start, std::max(start, moved(span.end, true))};
  }

 private:
  size_t moved(size_t at, bool isEnd) const {
    const auto next = std::ranges::partition_point(
        edits_, [&](const Edit& edit) { return edit.range.start < at || (!isEnd && edit.range.end == at); });
    if (next == edits_.begin()) return at;
    const auto last = static_cast<size_t>(next - edits_.begin()) - 1;
    if (at >= edits_[last].range.end) return results_[last].end + (at - edits_[last].range.end);
    return isEnd ? results_[last].end : results_[last].start;
  }

  const std::vector<Edit>& edits_;
  const std::vector<Span>& results_;
};

Span trimmed(Span span, std::string_view text) {
  while (span.size() > 0 && isSpace(text[span.start])) ++span.start;
  while (span.size() > 0 && isSpace(text[span.end - 1])) --span.end;
  return span;
}

/// The entries of a list that may be absent, with their places under `key`, and with their passages given `sources`.
Entries entriesOf(const Field& list, const MeasuredText& answer, const char* key, const Sources* sources = nullptr) {
  Entries entries;
  for (const Field& field : list.orElse(Value::array()).items()) {
    Entry& entry = entries.emplace_back(field.object());
    if (key && field[key].present()) entry.place = answer.read(field[key]);
    if (sources) entry.passage = sources->read(field);
  }
  return entries;
}

Value written(const Value& fields, const std::optional<Span>& place, const MeasuredText& answer, const char* key) {
  if (!key) return fields;
  return place ? fields.with({{key, answer.write(*place)}}) : fields.without(key);
}

Value::Array written(const Entries& entries, const MeasuredText& answer, const char* key) {
  Value::Array list;
  for (const Entry& entry : entries) list.push_back(written(entry.fields, entry.place, answer, key));
  return list;
}

}  // namespace

void markRestored(Entry& entry, const SpanSet& passages) {
  // More than 80% of the passage is enough, since it may have been restored without its label.
  if (10 * passages.overlapWith(entry.passage) > 8 * entry.passage.size())
    entry.fields = entry.fields.with({{"restored", true}});
}

Draft::Draft(const Sources& documents, const Field& answerText, const Field& evidence)
    : sources(documents), answer(answerText.text()), evidence_(evidence.object()) {
  const MeasuredText text(answer);
  for (const Field& field : evidence["paragraphs"].items()) {
    const Span span = text.read(field["span"]);
    Paragraph& paragraph = paragraphs.emplace_back(Entry{field.value(), span, {}});
    for (const Field& source : field["sources"].items()) paragraph.sources.push_back(sources.readSource(source));
    paragraph.passages = entriesOf(field["passages"], text, nullptr, &sources);
    hasPassages = hasPassages || field["passages"].present();
  }
  hasPassages = hasPassages || evidence["dropped"].present();
  for (const Field& conflict : evidence["conflicts"].items()) {
    versions.push_back(entriesOf(conflict["versions"], text, "keptAs", &sources));
    for (const Field& version : conflict["versions"].items()) version["wording"].orElse("").text();
  }
  conflicts = entriesOf(evidence["conflicts"], text, "span");
  dropped = entriesOf(evidence["dropped"], text, "keptAs", &sources);
  lost = entriesOf(evidence["lost"], text, nullptr, &sources);
  unsupported_ = entriesOf(evidence["unsupported"], text, "span");
  changed_ = entriesOf(evidence["changed"], text, "span");
  references_ = entriesOf(evidence["references"], text, "span");
  targets_ = entriesOf(evidence["references"], text, "target");
  toRead_ = entriesOf(evidence["verified"].orElse(Value::object())["toRead"], text, nullptr, &sources);
  tidyParagraphs();
}

std::vector<Entry*> Draft::passagesInAnswer() {
  std::vector<Entry*> entries;
  const auto add = [&](Entries& list) {
    for (Entry& entry : list) entries.push_back(&entry);
  };
  for (Paragraph& paragraph : paragraphs) entries.push_back(&paragraph.entry);
  for (Entries* list : {&conflicts, &dropped, &targets_}) add(*list);
  for (Entries& list : versions) add(list);
  return entries;
}

std::vector<Span> Draft::places() {
  std::vector<Span> spans;
  for (const Entry* entry : passagesInAnswer()) spans.push_back(entry->place.value_or(Span()));
  for (const Entries* list : {&unsupported_, &changed_, &references_}) {
    for (const Entry& entry : *list) spans.push_back(entry.place.value_or(Span()));
  }
  return spans;
}

std::vector<Span> Draft::apply(const std::vector<Edit>& edits) {
  if (edits.empty()) return {};
  const std::string old = std::exchange(answer, {});
  std::vector<Span> results;
  std::vector<Span> ranges;
  size_t at = 0;
  for (const Edit& edit : edits) {
    answer += Span{at, edit.range.start}.of(old);
    results.push_back({answer.size(), answer.size() + edit.text.size()});
    answer += edit.text;
    at = ranges.emplace_back(edit.range).end;
  }
  answer += Span{at, old.size()}.of(old);

  const Moves moved(edits, results);
  const SpanSet replaced(std::move(ranges));
  for (Entry* entry : passagesInAnswer()) {
    if (!entry->place) continue;
    const bool isTouched = replaced.overlapWith(*entry->place) > 0;
    entry->place = isTouched ? trimmed(moved(*entry->place), answer) : moved(*entry->place);
    if (isTouched && entry->place->size() == 0) entry->place.reset();
  }
  // These quote the answer. Where their words are gone, the span is left empty, so that the lists keep their indices.
  for (Entries* list : {&unsupported_, &changed_, &references_}) {
    for (Entry& entry : *list) {
      if (!entry.place) continue;
      const Span before = *entry.place;
      const Span after = moved(before);
      const size_t found = after.of(answer).find(before.of(old));
      if (found != std::string_view::npos) {
        entry.place = {after.start + found, after.start + found + before.size()};
      } else if (replaced.overlapWith(before) == before.size()) {
        entry.place = {after.start, after.start};
      } else {
        entry.place = trimmed(after, answer);
        entry.fields = entry.fields.with({{"text", entry.place->of(answer)}});
      }
    }
  }
  tidyParagraphs();
  return results;
}

Paragraph* Draft::paragraphAt(size_t at) {
  const auto found = std::ranges::partition_point(
      paragraphs, [&](const Paragraph& paragraph) { return paragraph.entry.place.value_or(Span()).end <= at; });
  return found == paragraphs.end() ? nullptr : &*found;
}

void Draft::tidyParagraphs() {
  std::vector<Paragraph> all = std::exchange(paragraphs, {});
  std::vector<size_t> starts;
  starts.reserve(all.size());
  for (const Paragraph& paragraph : all) starts.push_back(paragraph.entry.place.value_or(Span()).start);
  Span last;
  for (const size_t i : ascending(starts)) {
    Paragraph& paragraph = all[i];
    if (!paragraph.entry.place) continue;
    const Span span = *paragraph.entry.place;
    if (span.start >= last.end) {
      last = span;
      paragraphs.push_back(std::move(paragraph));
      continue;
    }
    last.end = std::max(last.end, span.end);
    Paragraph& joined = paragraphs.back();
    joined.entry.place = last;
    for (const size_t source : paragraph.sources) joined.sources.push_back(source);
    for (const Entry& passage : paragraph.passages) joined.passages.push_back(passage);
  }
}

void Draft::markRead(const SpanSet& passages) {
  std::erase_if(toRead_, [&](const Entry& entry) { return passages.hasMostOf(entry.passage); });
}

Value Draft::toValue() const {
  const MeasuredText text(answer);
  Value evidence = evidence_;
  const auto set = [&](const char* name, Value::Array list) {
    if (!list.empty() || evidence.has(name)) evidence = evidence.with({{name, std::move(list)}});
  };
  Value::Array list;
  for (const Paragraph& paragraph : paragraphs) {
    Value::Array numbers;
    for (const size_t i : ascending(paragraph.sources)) {
      if (numbers.empty() || numbers.back() != paragraph.sources[i]) numbers.emplace_back(paragraph.sources[i]);
    }
    Value fields = written(paragraph.entry.fields, paragraph.entry.place, text, "span");
    fields = fields.with({{"sources", std::move(numbers)}});
    const bool listsPassages = fields.has("passages") || (hasPassages && !paragraph.passages.empty());
    list.push_back(listsPassages ? fields.with({{"passages", written(paragraph.passages, text, nullptr)}}) : fields);
  }
  set("paragraphs", std::move(list));
  list = written(conflicts, text, "span");
  for (size_t i = 0; i < list.size(); ++i) list[i] = list[i].with({{"versions", written(versions[i], text, "keptAs")}});
  set("conflicts", std::move(list));
  list = written(references_, text, "span");
  for (size_t i = 0; i < list.size(); ++i) list[i] = written(list[i], targets_[i].place, text, "target");
  set("references", std::move(list));
  set("dropped", written(dropped, text, "keptAs"));
  set("lost", written(lost, text, nullptr));
  set("unsupported", written(unsupported_, text, "span"));
  set("changed", written(changed_, text, "span"));
  if (evidence.has("verified"))
    evidence = evidence.with({{"verified", evidence["verified"].with({{"toRead", written(toRead_, text, nullptr)}})}});
  return Value::object({{"answer", answer}, {"evidence", evidence}});
}

}  // namespace thoughtgraph::merging::review
