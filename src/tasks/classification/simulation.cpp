#include <algorithm>

#include "../../core/json.h"
#include "../../core/order.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../text/letters.h"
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

}  // namespace

/// Its mistakes are to leave an item out, and to make a label up.
std::optional<std::string> simulateClassification(Simulation& model) {
  const auto blanks = model.blanksOf("classification/label");
  if (!blanks) return std::nullopt;
  const std::vector<Label> labels = labelsIn((*blanks)[1]);
  const bool isMultiple = contains((*blanks)[3], promptWording("classification/several"));
  Value::Array entries;
  for (const std::string_view line : split((*blanks)[2], '\n')) {
    const Value::Array found = labelsOf(line.substr(line.find(' ') + 1), labels);
    const Value vote = isMultiple ? Value(found) : found.empty() ? Value() : found.front();
    entries.push_back(Value::object({{"item", entries.size() + 1}, {isMultiple ? "labels" : "label", vote}}));
  }
  for (size_t left = model.mistakes(entries.size()); left > 0 && !entries.empty(); --left) {
    const auto slip = entries.begin() + static_cast<std::ptrdiff_t>(model.random.below(entries.size()));
    if (model.random.chance(0.5)) {
      entries.erase(slip);
    } else {
      *slip = slip->with({{isMultiple ? "labels" : "label", "a label of its own"}});
    }
  }
  return toJson(Value::object({{"items", std::move(entries)}}), JsonStyle::Spaced);
}

}  // namespace thoughtgraph
