#include "simulation.h"

#include <algorithm>

#include "../../../core/json.h"
#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../text/blocks/lines.h"
#include "../../../text/prose/likeness.h"
#include "../../../text/prose/meaning.h"
#include "../../../text/sentences.h"
#include "../alignment/fingerprints.h"

namespace thoughtgraph::merging {
namespace {

using Answers = std::vector<const char*>;

bool hasEverySentence(std::string_view text, std::string_view other) {
  prose::Table own;
  for (const Span& sentence : sentencesOf(text)) own.emplace(keyOf(sentence.of(text), true), 0);
  return std::ranges::all_of(sentencesOf(other),
                             [&](Span sentence) { return own.contains(keyOf(sentence.of(other), true)); });
}

/// `one` and `other` are the headings that they stand under.
const char* relationOf(std::string_view a, std::string_view b, std::string_view one, std::string_view other) {
  if (blocks::looksLikeRow(a) && blocks::looksLikeRow(b))
    return keyOf(blocks::cellsOf(a)[0]) == keyOf(blocks::cellsOf(b)[0]) ? "conflict" : "different";
  const auto nearestOf = [](std::string_view headings) { return headings.substr(headings.find_last_of(":>") + 1); };
  if (!one.empty() && !other.empty() && nearestOf(one) != nearestOf(other)) return "different";
  // Sentences may be cut otherwise where two stand side by side.
  const bool covers = hasEverySentence(a, b) || (a.starts_with(b) && blocks::endsSentence(b));
  const bool isCovered = hasEverySentence(b, a) || (b.starts_with(a) && blocks::endsSentence(a));
  if (covers || isCovered) return covers && isCovered ? "same" : covers ? "a_covers_b" : "b_covers_a";
  return one == other && prose::contradictionBetween(a, b) ? "conflict" : "different";
}

Answers relations(const std::vector<std::string_view>& lines) {
  Answers answers;
  std::vector<std::string_view> texts;
  std::vector<std::string_view> headings;
  for (size_t i = 2; i < lines.size(); ++i) {
    if (lines[i] != "</TextA>" && lines[i] != "</TextB>") continue;
    texts.push_back(lines[i - 1]);
    headings.push_back(lines[i - 2].starts_with("Under: ") ? lines[i - 2] : "");
  }
  for (size_t i = 1; i < texts.size(); i += 2)
    answers.push_back(relationOf(texts[i - 1], texts[i], headings[i - 1], headings[i]));
  return answers;
}

Answers statements(const std::vector<std::string_view>& lines, const std::string& text) {
  Answers answers;
  for (auto line = std::ranges::find(lines, "</S>"); line != lines.end(); ++line) {
    if (line->starts_with("Statement "))
      answers.push_back(contains(text, unescapeTags(line->substr(line->find(": ") + 2))) ? "yes" : "no");
  }
  return answers;
}

/// An instruction that starts "Leave out" is about the passages that have its last word.
Answers omissions(const std::vector<std::string_view>& lines) {
  Answers answers;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (!lines[i].starts_with("Passage: ")) continue;
    const std::vector<uint32_t> subject = stemsOf(lines[i - 1].substr(lines[i - 1].rfind(' ') + 1));
    const bool isMeant = prose::sharedBy(subject, stemsOf(lines[i])) > 0;
    answers.push_back(lines[i - 1].starts_with("Instruction: Leave out") && isMeant ? "yes" : "no");
  }
  return answers;
}

}  // namespace

std::optional<std::string> simulateJudge(Simulation& model) {
  Answers answers;
  if (model.asks("doc_merge/relate")) {
    answers = relations(split(model.prompt(), '\n'));
  } else if (model.asks("doc_merge/stated")) {
    answers = statements(split(model.prompt(), '\n'), singleLine(model.tag("S")));
  } else if (model.asks("doc_merge/left_out")) {
    answers = omissions(split(model.prompt(), '\n'));
  } else {
    return std::nullopt;
  }
  // A mistake is another case's answer.
  for (size_t left = answers.empty() ? 0 : model.mistakes(answers.size()); left > 0; --left) {
    const char* other = answers[model.random.below(answers.size())];
    answers[model.random.below(answers.size())] = other;
  }
  Value::Object reply;
  for (const char* answer : answers) reply.emplace_back(std::to_string(reply.size() + 1), answer);
  return toJson(reply, JsonStyle::Spaced);
}

}  // namespace thoughtgraph::merging
