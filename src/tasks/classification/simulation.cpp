#include <algorithm>

#include "../../core/json.h"
#include "../../core/order.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/letters.h"
#include "control.h"
#include "labels.h"
#include "task.h"

namespace thoughtgraph {
namespace {

constexpr size_t npos = std::string_view::npos;

struct Label {
  Value name;
  std::string key;
};

/// The labels of a prompt, longest first, so that "not urgent" is looked for before "urgent".
std::vector<Label> labelsIn(std::string_view lines) {
  std::vector<Label> labels;
  for (const std::string_view line : split(lines, '\n')) {
    size_t end = line.find('"') + 1;
    while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
    const Value name = end < line.size() && end > 2 ? tryParseJson(line.substr(2, end - 1)).value_or(Value()) : Value();
    if (!name.isString()) throw PromptLacks{"a list of labels"};
    labels.push_back({name, foldedText(name.text())});
  }
  stableSort(labels, [](const Label& a, const Label& b) {
    return a.key.size() != b.key.size() ? a.key.size() > b.key.size() : a.key < b.key;
  });
  return labels;
}

/// The labels that the text contains: first as whole words, then within others.
Value::Array labelsOf(std::string_view item, const std::vector<Label>& labels) {
  std::string text = " " + foldedText(item) + " ";
  Value::Array found;
  for (const bool isWhole : {true, false}) {
    for (const auto& [name, key] : labels) {
      bool isThere = false;
      for (size_t at = 0; !key.empty() && (at = text.find(key, at + 1)) != npos;) {
        if (isWhole && (isAlphanumeric(text[at - 1]) || isAlphanumeric(text[at + key.size()]))) continue;
        text.replace(at, key.size(), key.size(), '\n');
        isThere = true;
      }
      if (isThere && std::ranges::find(found, name) == found.end()) found.push_back(name);
    }
  }
  return found;
}

Value::Array labelsOfTest(std::string_view item, const std::vector<Label>& labels) {
  for (const bool isReversed : {false, true}) {
    for (const Label& label : labels) {
      if (classification::testItem(label.name.text(), isReversed) == item) return {label.name};
    }
  }
  return {};
}

}  // namespace

/// Its mistakes are to leave an item out, and to make a label up.
std::optional<std::string> simulateClassification(Simulation& model) {
  const auto blanks = model.blanksOf("classification/label");
  if (!blanks) return std::nullopt;
  const std::vector<Label> labels = labelsIn((*blanks)[1]);
  const bool isMultiple = contains((*blanks)[3], promptWording("classification/several"));
  const bool isTest = (*blanks)[0] == promptWording("classification/test");
  Value::Object entries;
  for (const std::string_view line : split((*blanks)[2], '\n')) {
    const Value::Array found = (isTest ? labelsOfTest : labelsOf)(line.substr(line.find(' ') + 1), labels);
    const Value vote = isMultiple ? Value(found) : found.empty() ? Value(classification::kNoLabel) : found.front();
    entries.emplace_back(std::to_string(entries.size() + 1), vote);
  }
  for (size_t left = model.mistakes(entries.size()); left > 0 && !entries.empty(); --left) {
    const auto slip = entries.begin() + static_cast<std::ptrdiff_t>(model.random.below(entries.size()));
    if (model.random.chance(0.5)) {
      entries.erase(slip);
    } else {
      slip->second = "a label of its own";
    }
  }
  return toJson(std::move(entries), JsonStyle::Spaced);
}

}  // namespace thoughtgraph
