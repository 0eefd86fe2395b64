#include "shared_values.h"

#include <algorithm>

#include "../core/json.h"
#include "../core/limits.h"

namespace thoughtgraph {
namespace {

constexpr size_t kShortestSharedText = 48;
/// Entries that each refer twice to the one before would otherwise stand for a value of any size.
constexpr double kHeaviestEntry = limits::kSavedRunBytes;

bool hasMark(const Value& object) {
  return std::ranges::any_of(object.members(), [](const Value::Member& member) { return member.first == "$"; });
}

double ownWeight(const Value& value) { return 1 + static_cast<double>(value.text().size()); }

void appendReference(std::string& out, size_t index) { out.append("{\"$\":").append(std::to_string(index)) += '}'; }

}  // namespace

SharingWriter::SharingWriter(const SharingReader& reader) : SharingWriter() {
  for (const SharingReader::Unpacked& read : reader.entries_) {
    const size_t index = entries_.size();
    entries_.push_back({read.value, {}});
    if (read.value.isString()) byText_.emplace(read.value.text(), index);
    byAddress_.emplace(read.value.identity(), Known{read.value, index, read.weight});
  }
}

double SharingWriter::writeInPlace(std::string& out, const Value& value) {
  double weight = ownWeight(value);
  if (value.isArray()) {
    out += '[';
    for (const Value& item : value.items()) {
      if (&item != value.items().data()) out += ',';
      weight += write(out, item);
    }
    out += ']';
  } else if (value.isObject()) {
    const bool isEscaped = hasMark(value);
    out += isEscaped ? "{\"$\":[{" : "{";
    for (const Value::Member& member : value.members()) {
      if (&member != value.members().data()) out += ',';
      appendJsonString(out, member.first);
      weight += write(out += ':', member.second);
    }
    out += isEscaped ? "}]}" : "}";
  } else {
    appendJson(out, value);
  }
  return weight;
}

double SharingWriter::write(std::string& out, const Value& value) {
  const bool mayBeShared =
      value.isString() ? value.text().size() >= kShortestSharedText : value.identity() && shortestJson_ != kOnlyTexts;
  if (!mayBeShared) return writeInPlace(out, value);
  if (const auto known = byAddress_.find(value.identity()); known != byAddress_.end()) {
    appendReference(out, known->second.index);
    return known->second.weight;
  }
  Entry entry;
  double weight = ownWeight(value);
  if (value.isString()) {
    entry.text = value;
  } else {
    const size_t start = out.size();
    weight = writeInPlace(out, value);
    if (out.size() - start < shortestJson_ || weight > kHeaviestEntry) return weight;
    entry.json = out.substr(start);
    out.resize(start);
  }
  const size_t index = indexOf(std::move(entry));
  byAddress_.emplace(value.identity(), Known{value, index, weight});
  appendReference(out, index);
  return weight;
}

// By content, so that the same run gives the same text however its values came to be shared in memory.
size_t SharingWriter::indexOf(Entry entry) {
  const Entry& added = entries_.emplace_back(std::move(entry));
  const auto [same, isNew] = added.text.isString() ? byText_.try_emplace(added.text.text(), entries_.size() - 1)
                                                   : byJson_.try_emplace(added.json, entries_.size() - 1);
  if (!isNew) entries_.pop_back();
  return same->second;
}

void SharingWriter::appendEntry(std::string& out, size_t index) const {
  const Entry& entry = entries_[index];
  if (entry.text.isString()) return appendJson(out, entry.text);
  out += entry.json;
}

void SharingReader::extend(const Field& entries) {
  for (const Field& entry : entries.items()) {
    entries_.push_back(unpack(entry.value(), entry, 0));
    if (entries_.back().weight > kHeaviestEntry) entry.fail("stands for more than the limit of 256 MB");
  }
}

SharingReader::Unpacked SharingReader::unpack(const Value& value, const Field& whole, size_t depth) const {
  const Value& mark = value["$"];
  if (hasMark(value) && mark.items().size() != 1) {
    if (!mark.isNumber() || mark.number() < 0 || mark.number() >= static_cast<double>(entries_.size())) {
      whole.fail("refers to a shared value or text that is not there");
    }
    const Unpacked& entry = entries_[static_cast<size_t>(mark.number())];
    if (depth + entry.height > 2 * limits::kJsonDepth) whole.fail("is nested too deeply");
    return entry;
  }
  const Value& container = hasMark(value) ? mark.items()[0] : value;
  Unpacked result{container, ownWeight(container)};
  const auto inner = [&](const Value& part) {
    Unpacked unpacked = unpack(part, whole, depth + 1);
    result.weight += unpacked.weight;
    result.height = std::max(result.height, unpacked.height + 1);
    return std::move(unpacked.value);
  };
  if (container.isArray()) {
    Value::Array items = container.items();
    for (Value& item : items) item = inner(item);
    result.value = std::move(items);
  } else if (container.isObject()) {
    Value::Object members = container.members();
    for (auto& [key, member] : members) member = inner(member);
    result.value = std::move(members);
  }
  return result;
}

}  // namespace thoughtgraph
