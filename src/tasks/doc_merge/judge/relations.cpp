#include "relations.h"

#include <algorithm>

#include "../../../core/prompt.h"
#include "../../../core/text.h"
#include "../../../core/tokens.h"
#include "../../../text/prose/likeness.h"
#include "../../../text/prose/meaning.h"
#include "../../../text/sentences.h"
#include "../alignment/fingerprints.h"
#include "questionnaire.h"

namespace thoughtgraph::merging {
namespace {

constexpr size_t kMostPairs = 12;
/// Past this, models begin to mix up the cases.
constexpr size_t kMostTokens = 8000;
/// A case's tags, its number and its answer.
constexpr size_t kTokensOfACase = 45;

/// In the order of Relation, after Unknown.
const Choices& relationWords() {
  static const Choices words{"same", "a_covers_b", "b_covers_a", "conflict", "different"};
  return words;
}

std::string underLine(const std::string& headings) { return headings.empty() ? "" : "Under: " + headings + "\n"; }

std::string shown(const Outline& outline, size_t slot, const Sources& sources) {
  return underLine(headingsOf(outline, slot, sources)) + singleLine(bodyOf(outline.slots[slot], sources));
}

size_t tokensOfCase(std::string_view a, std::string_view b) {
  return kTokensOfACase + estimateTokens(escapeTags(a)) + estimateTokens(escapeTags(b));
}

size_t roomIn(size_t contextTokens) {
  constexpr size_t kTokensToAskAgain = 130;
  const size_t taken = estimateTokens(promptWording("doc_merge/relate")) + kTokensToAskAgain;
  return std::min(kMostTokens, std::max(contextTokens, taken) - taken);
}

/// Makes controls from the documents' own sentences, so that a judge is tested on their language and style.
class Controls {
 public:
  Controls(const Outline& outline, const Sources& sources, bool usesOwn, Random& random) : random_(random) {
    constexpr size_t kMostTries = 40;
    for (size_t tries = 0; usesOwn && tries < kMostTries && sentences_.size() < kSentences; ++tries) {
      const size_t slot = random.below(outline.slots.size());
      if (outline.slots[slot].kind == BlockKind::Heading) continue;
      const std::string body = singleLine(bodyOf(outline.slots[slot], sources));
      const std::vector<Span> spans = sentencesOf(body);
      if (!spans.empty()) consider(spans[random.below(spans.size())].of(body), headingsOf(outline, slot, sources));
    }
    std::vector<std::string_view> spare = spareSentences();
    random.shuffle(spare);
    for (const std::string_view sentence : spare) consider(sentence, "", true);
  }

  /// One case in which a passage may go, and three in which none may. Where the documents have headings, a judge must
  /// also show that it reads them.
  Value::Array make(bool testsHeadings) {
    const auto& [text, under, changed] = sentences_[0];
    const std::string& one = sentences_[1].text;
    const std::string& other = sentences_[2].text;
    const std::string above = sentences_[1].under;
    const Value apart = Value::array({"conflict", "different"});
    const bool isFirstLonger = random_.below(2) == 0;
    const std::string longer = above + one + " " + other;
    Value::Array controls{control(isFirstLonger ? longer : above + one, isFirstLonger ? above + one : longer,
                                  Value::array({isFirstLonger ? "a_covers_b" : "b_covers_a"})),
                          control(under + text, under + changed, apart),
                          control(above + one + " " + text, above + one + " " + other, apart),
                          control(sentences_[2].under + other, under + text, Value::array({"different"}))};
    if (testsHeadings)
      controls.push_back(control(underLine("What is true") + one, underLine("What is not true") + one, apart));
    return controls;
  }

 private:
  static constexpr size_t kSentences = 3;

  struct Sentence {
    std::string text;
    std::string under;
    std::string changed;  ///< for the first
  };

  static Value control(const std::string& a, const std::string& b, const Value& right) {
    return Value::object({{"a", a}, {"b", b}, {"right", right}});
  }

  /// Sentences with words in common might truly cover or contradict each other.
  void consider(std::string_view text, const std::string& headings, bool isSpare = false) {
    constexpr size_t kMostLikeness = 12;
    if (sentences_.size() == kSentences || !suitsAControl(text)) return;
    const std::vector<uint32_t> words = stemsOf(text);
    const auto isLike = [&](const Sentence& each) {
      return prose::likeness(words, stemsOf(each.text)) > kMostLikeness;
    };
    if (words.size() < 4 || std::ranges::any_of(sentences_, isLike)) return;
    const auto changed = sentences_.empty() ? prose::withMeaningChanged(text, random_) : std::optional<std::string>("");
    if (changed || isSpare)
      sentences_.push_back(
          {std::string(text), underLine(headings), changed.value_or("It is untrue that: " + std::string(text))});
  }

  Random& random_;
  std::vector<Sentence> sentences_;
};

size_t tokensOf(const Value::Array& controls) {
  size_t tokens = 0;
  for (const Value& control : controls) tokens += tokensOfCase(control["a"].text(), control["b"].text());
  return tokens;
}

}  // namespace

size_t mostTokensOfABlock(size_t contextTokens) { return std::clamp<size_t>(roomIn(contextTokens) / 4, 60, 900); }

Value batchesOf(const std::vector<size_t>& pairs, const Outline& outline, const Sources& sources,
                size_t contextTokens) {
  const size_t room = roomIn(contextTokens);
  const bool crossesHeadings = std::ranges::any_of(pairs, [&](size_t index) {
    return outline.slots[outline.pairs[index].first].parent != outline.slots[outline.pairs[index].second].parent;
  });
  Value::Array batches;
  for (size_t next = 0; next < pairs.size();) {
    Random random(next);
    random.mix(textOf(outline.slots[outline.pairs[pairs[next]].second], sources));
    Value::Array controls = Controls(outline, sources, true, random).make(crossesHeadings);
    if (2 * tokensOf(controls) > room) controls = Controls(outline, sources, false, random).make(crossesHeadings);
    Value::Array cases;
    for (size_t used = tokensOf(controls); next < pairs.size() && cases.size() < kMostPairs; ++next) {
      const Pair& pair = outline.pairs[pairs[next]];
      const size_t tokens = tokensOfCase(shown(outline, pair.first, sources), shown(outline, pair.second, sources));
      if (used + tokens > room && !cases.empty()) break;
      if (used + tokens > room) continue;
      used += tokens;
      cases.emplace_back(pairs[next]);
    }
    if (!cases.empty()) batches.emplace_back(withControls(std::move(cases), controls, random));
  }
  return batches;
}

StepRequest relationRequest(const Field& batch, const Outline& outline, const Sources& sources) {
  std::vector<std::string> cases;
  const auto add = [&](const std::string& a, const std::string& b) {
    cases.push_back("Case " + std::to_string(cases.size() + 1) + "\n" + tagged("TextA", a) + "\n" + tagged("TextB", b));
  };
  for (const Field& each : batch.items()) {
    if (each.value().isObject()) {
      add(each["a"].text(), each["b"].text());
    } else {
      const size_t index = each.integer(0, kAnyCount);
      if (index >= outline.pairs.size()) each.fail("is no pair of the plan");
      add(shown(outline, outline.pairs[index].first, sources), shown(outline, outline.pairs[index].second, sources));
    }
  }
  return questionnaire(
      renderPrompt("doc_merge/relate", {{"cases", join(cases, "\n\n")}, {"count", std::to_string(cases.size())}}),
      cases.size(), relationWords());
}

Relations relationsFrom(const Value& batches, const Value& answers, size_t pairs) {
  Relations relations{std::vector<Relation>(pairs)};
  for (size_t i = 0; i < std::min(batches.items().size(), answers.items().size()); ++i) {
    const Value& cases = batches.items()[i];
    const Value& given = answers.items()[i];
    if (given.isNull()) continue;
    ++relations.batchesAnswered;
    if (!passesControls(cases, given)) {
      ++relations.batchesFailed;
      continue;
    }
    for (size_t k = 0; k < cases.items().size(); ++k) {
      const Value& pair = cases.items()[k];
      const auto word = std::ranges::find(relationWords(), given.items()[k].text());
      if (pair.isNumber() && pair.number() >= 0 && pair.number() < static_cast<double>(pairs) &&
          word != relationWords().end())
        relations.ofPair[static_cast<size_t>(pair.number())] =
            static_cast<Relation>(word - relationWords().begin() + 1);
    }
  }
  // A judge that guesses passes a batch now and then.
  if (2 * relations.batchesFailed > relations.batchesAnswered) std::ranges::fill(relations.ofPair, Relation::Unknown);
  return relations;
}

}  // namespace thoughtgraph::merging
