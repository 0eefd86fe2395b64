#include "labels.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/letters.h"

namespace thoughtgraph::classification {
namespace {

/// "Card arrival." and "card_arrival" have one key. A sign at either end stays, as in "-1", "A-" and "C++".
std::string looseKey(std::string_view label) {
  const std::string folded = foldedText(label);
  std::string key;
  for (size_t at = 0; at < folded.size(); ++at) {
    const char c = folded[at];
    const bool joinsWords = at > 0 && at + 1 < folded.size() && isLetter(folded[at + 1]);
    const bool isFullStop = c == '.' && (at + 1 == folded.size() || !isDigit(folded[at + 1]));
    if (!contains(" _*`\"'", c) && !isFullStop && !(c == '-' && joinsWords)) key += c;
  }
  return key;
}

bool saysNone(const Value& written) {
  const std::string key = looseKey(written.text());
  return written.isNull() || key == "null" || key == "none";
}

}  // namespace

Labels::Labels(const Field& input) : isMultiple(input["multiple"].orElse(false).flag()) {
  const Field labels = input["labels"];
  if (labels.value().isObject()) {
    for (const auto& [name, meaning] : labels.value().members())
      add({name, "a key of " + labels.name()}, Field(meaning, labels.name() + "." + name).orElse("").text());
  } else if (labels.value().isArray()) {
    for (const Field& name : labels.items()) add(name, "");
  } else {
    labels.expected("a list of labels, or an object that gives the meaning of each");
  }
  if (names.size() < (isMultiple ? 1 : 2))
    labels.fail("has " + counted(names.size(), "label") + R"(; there must be a choice, such as "spam" and "not spam")");
}

void Labels::add(const Field& name, std::string_view meaning) {
  if (trim(name.text()).empty()) name.fail("is empty");
  if (!exact_.emplace(name.text(), names.size()).second) name.fail("repeats \"" + excerpt(name.text()) + "\"");
  const auto [same, isNew] = loose_.emplace(looseKey(name.text()), names.size());
  if (!isNew) same->second = kNone;
  names.push_back(name.value());
  lines.push_back("- " + escapeTags(toJson(name.value())) + (trim(meaning).empty() ? "" : ": " + inlined(meaning)));
}

size_t Labels::indexOf(const Value& written) const {
  if (written.isNull() || written.isArray() || written.isObject()) return kNone;
  const std::string text = written.isString() ? unescapeTags(written.text()) : toJson(written);
  if (const auto same = exact_.find(text); same != exact_.end()) return same->second;
  const std::string key = looseKey(text);
  const auto like = loose_.find(key);
  return key.empty() || like == loose_.end() ? kNone : like->second;
}

Value Labels::voteFor(const Value& written) const {
  if (isMultiple) return voteForSeveral(written);
  const Value& label = written.items().size() == 1 ? written.items().front() : written;
  const size_t index = indexOf(label);
  if (index != kNone) return names[index];
  return saysNone(label) ? Value(false) : Value();
}

Value Labels::voteForSeveral(const Value& written) const {
  Value::Array given = written.isArray() ? written.items() : Value::Array{written};
  if (written.isString() && indexOf(written) == kNone) {
    const std::vector<std::string_view> pieces = split(written.text(), ',');
    given.assign(pieces.begin(), pieces.end());
  }
  if (given.size() == 1 && indexOf(given.front()) == kNone && saysNone(given.front())) return Value::array();
  std::vector<bool> applies(names.size());
  for (const Value& label : given) {
    const size_t index = indexOf(label);
    if (index == kNone) return {};
    applies[index] = true;
  }
  Value::Array vote;
  for (size_t index = 0; index < names.size(); ++index) {
    if (applies[index]) vote.push_back(names[index]);
  }
  return vote;
}

}  // namespace thoughtgraph::classification
