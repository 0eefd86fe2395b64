// The model names the terms of each short part, and then of what the text still holds without them. Code counts.
//
// A part's state has `part`, its place in the plan. A passage of a further pass has `sentences` and their `text`, with
// blanks. Both get `current`, the terms named. The state between passes has `terms`, all so far; `named`, the first
// list for each part; `passes`; and `rest`, the sentences to read again.
#include <algorithm>
#include <memory>

#include "../../core/prompt.h"
#include "../../core/schema.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../graph/shapes.h"
#include "../../text/letters.h"
#include "../../text/sentences.h"
#include "../shared/step_reading.h"
#include "input.h"
#include "recall.h"
#include "task.h"
#include "unexplained.h"

namespace thoughtgraph {
namespace {

/// Models overlook terms in a long text, whatever their context holds. This is about four sentences.
constexpr size_t kPartTokens = 150;
constexpr size_t kSentenceTokens = 38;

using Spans = std::vector<Span>;

Value toValue(const Spans& spans) {
  Value::Array pairs;
  for (const Span& span : spans) pairs.push_back(pairOf(span));
  return pairs;
}

Spans spansIn(const Field& pairs, std::string_view text) {
  Spans spans;
  for (const Field& pair : pairs.orElse(Value::array()).items()) spans.push_back(spanIn(pair, text.size()));
  return spans;
}

/// Runs of neighbours that are within `tokens` together, as ranges of the sentences.
Spans inRuns(const Spans& sentences, std::string_view text, size_t tokens) {
  Spans runs;
  size_t used = 0;
  for (size_t i = 0; i < sentences.size(); ++i) {
    // With the space before it, if that is all that parts it from the last.
    const bool follows = i > 0 && sentences[i - 1].end <= sentences[i].start &&
                         trim(Span{sentences[i - 1].end, sentences[i].start}.of(text)).empty();
    const size_t size =
        estimateTokens(Span{follows ? sentences[i - 1].end : sentences[i].start, sentences[i].end}.of(text));
    if (runs.empty() || used + size > tokens) {
      runs.push_back({i, i});
      used = 0;
    }
    ++runs.back().end;
    used += size;
  }
  return runs;
}

/// {tokens, most, parts}: the usual size of a part, the size that no sentence may pass, and each part's bytes.
Value makePlan(const Problem& problem, const CountingInput& input) {
  const std::string& text = input.text.text();
  // Escaping and the reply need room too.
  const size_t room = problem.roomBeside("keyword_counting/name_terms");
  if (2 * estimateTokens(input.subject) > room) problem.input["subject"].fail("is too long for the model's context");
  const size_t fitting = (room - estimateTokens(input.subject)) / 3;
  constexpr size_t kMostUsualParts = 40'000;
  const size_t wanted = problem.partSize ? *problem.partSize * kSentenceTokens
                                         : std::max(kPartTokens, estimateTokens(text) / kMostUsualParts);
  const size_t tokens = std::min(wanted, fitting);
  const size_t most = std::min(std::max(4 * kPartTokens, tokens), fitting);

  const Spans sentences = input.keywords ? Spans() : unwrappedSentencesOf(text, tokens, most);
  Spans parts;
  for (const Span& run : inRuns(sentences, text, tokens))
    parts.push_back({sentences[run.start].start, sentences[run.end - 1].end});
  return Value::object({{"tokens", tokens}, {"most", most}, {"parts", toValue(parts)}});
}

/// Small models do better with the subject as the key. Providers differ on what else a key may hold.
std::string keyFor(const std::string& subject) {
  constexpr size_t kLongestKey = 30;
  std::string key = singleLine(subject);
  std::ranges::replace(key, ' ', '_');
  const bool isPlain = std::ranges::all_of(key, [](char c) { return isAlphanumeric(c) || c == '_'; });
  return isPlain && key.size() <= kLongestKey ? key : "terms";
}

class Counting {
 public:
  explicit Counting(const Problem& problem)
      : input(problem.input),
        plan(problem.plan([&] { return makePlan(problem, input); })),
        parts(spansIn(plan["parts"], text())),
        tokens_(plan["tokens"].integer(1, kAnyCount)),
        most_(plan["most"].integer(4, kAnyCount)),
        schema_(listSchema(keyFor(input.subject), "string")) {}

  std::string_view textOf(const State& state) const {
    if (state.has("text")) return state["text"].text();
    return state.has("part") ? parts[indexIn(state, "part", parts.size())].of(text()) : text();
  }

  StepRequest request(const State& state) const {
    return {renderPrompt("keyword_counting/name_terms", {{"text", escapeTags(textOf(state))},
                                                         {"subject", inlined(input.subject)},
                                                         {"key", keyFor(input.subject)}}),
            schema_};
  }

  Value read(const StepReply& reply, Report& report) const {
    const auto terms = readAfterEcho(
        reply, report, [&](std::string_view text) { return readListed(text, schema_, Reading::Tolerant, readTerms); });
    return terms ? Value::array({Value::object({{"current", *terms}})}) : Value::array();
  }

  /// Takes the first state, and then the parts that got a reply.
  State gather(const States& states) const {
    Value::Array named(parts.size(), Value::array());
    std::vector<std::string> terms;
    for (const State& part : states) {
      if (!part.has("part")) continue;
      named[indexIn(part, "part", parts.size())] = part["current"];
      for (const Value& term : part["current"].items()) terms.push_back(term.text());
    }
    const Unexplained unexplained(text(), terms);
    Spans rest = unexplained.sentencesToRead(unwrappedSentencesOf(text(), tokens_, most_));
    // A part that is one sentence with nothing to blank would only be the same prompt again.
    std::erase_if(rest, [&](Span sentence) {
      const auto part = std::ranges::lower_bound(parts, sentence.start, {}, &Span::start);
      return part != parts.end() && *part == sentence && unexplained.blanked(sentence) == sentence.of(text());
    });
    return Value::object(
        {{"terms", distinct(terms)}, {"named", std::move(named)}, {"passes", 1}, {"rest", toValue(rest)}});
  }

  Selection passages(const State& standing) const {
    const Unexplained unexplained(text(), termsIn(standing["terms"]));
    const Spans sentences = spansIn(Field(standing, "state")["rest"], text());
    Selection all;
    for (const Span& run : inRuns(sentences, text(), tokens_ * 3 / 5)) {
      const Spans own(sentences.data() + run.start, sentences.data() + run.end);
      std::vector<std::string> blanked;
      for (const Span& sentence : own) blanked.push_back(unexplained.blanked(sentence));
      all.states.push_back(Value::object({{"sentences", toValue(own)}, {"text", join(blanked, " ")}}));
    }
    return all;
  }

  /// Takes the state before the pass, and then its passages. Only a passage that gave a new term is read again.
  State addPass(const States& states) const {
    const State& standing = states.front();
    std::vector<std::string> terms = termsIn(standing["terms"]);
    std::unordered_set<std::string> known;
    for (const std::string& term : terms) known.insert(foldedText(term));
    Spans fruitful;
    for (size_t i = 1; i < states.size(); ++i) {
      const size_t before = terms.size();
      // A model that sees blanks also guesses what they hide.
      for (const Mentions& named : TermFinder(termsIn(states[i]["current"])).findIn(textOf(states[i]))) {
        if (!named.places.empty() && !contains(named.term, "___") && !known.contains(foldedText(named.term)))
          terms.push_back(named.term);
      }
      if (terms.size() == before) continue;
      for (const Span& sentence : spansIn(Field(states[i], "state")["sentences"], text())) fruitful.push_back(sentence);
    }
    const Spans rest = fruitful.empty() ? fruitful : Unexplained(text(), terms).sentencesToRead(fruitful);
    return standing.with(
        {{"terms", distinct(terms)}, {"passes", standing["passes"].number() + 1}, {"rest", toValue(rest)}});
  }

  Selection count(const State& standing) const {
    const std::vector<Mentions> found = input.find(termsIn(standing["terms"]));
    return {{standing.with({{"current", countsOf(found)}})}, input.keywords ? Notes() : notesOnAbsent(found)};
  }

  Conclusion conclude(const State& last) const {
    const std::vector<Mentions> found = input.find(termsIn(last["terms"]));
    Conclusion conclusion = input.conclude(found);
    if (const std::string doubt = doubtOnRecall(last, found); !doubt.empty()) {
      conclusion.notes.insert(conclusion.notes.begin(), {"terms_overlooked", doubt});
      conclusion.complete = false;
    }
    return conclusion;
  }

  const CountingInput input;
  const Field plan;
  const Spans parts;

 private:
  std::string_view text() const { return input.text.text(); }

  static Value distinct(const std::vector<std::string>& terms) {
    std::unordered_set<std::string> seen;
    Value::Array once;
    for (const std::string& term : terms) {
      if (seen.insert(term).second) once.emplace_back(term);
    }
    return once;
  }

  std::string doubtOnRecall(const State& last, const std::vector<Mentions>& found) const {
    if (last["named"].items().size() != parts.size()) return "";
    const bool lookedAgain = last["passes"].number() > 1;
    const bool hasRest = !last["rest"].items().empty();
    if (lookedAgain && hasRest)
      return "The last pass over the text still found new terms, so there may be more. Raise options.tries.";
    std::vector<std::vector<std::string>> named;
    for (const Value& list : last["named"].items()) named.push_back(termsIn(list));
    const Recall recall(parts, named, found);
    if (recall.termsLikelyMissed(hasRest ? 1 : 2) < 0.5) return "";
    return "At first the model overlooked " + std::to_string(recall.overlooked) + " of the " +
           std::to_string(recall.chances) +
           " terms that it is known to have been shown, so it has probably overlooked others altogether. Try a smaller "
           "options.partSize, or a stronger model.";
  }

  size_t tokens_;
  size_t most_;
  Value schema_;
};

Value graphFor(bool hasKeywords, size_t tries) {
  Shapes graph;
  if (hasKeywords) return graph.add("count", "selector", {{"by", "count"}}).build();
  graph.add("split", "selector", {{"by", "split"}})
      .add("terms", "generate", {{"step", "name_terms"}, {"check", "grounded"}})
      .add("gather", "selector", {{"by", "gather"}, {"after", Value::array({"input", "terms"})}});
  Shapes pass;
  pass.add("rest", "selector", {{"by", "rest"}})
      .add("more", "generate", {{"step", "name_terms"}})
      .add("add", "selector", {{"by", "add"}, {"after", Value::array({"input", "more"})}});
  if (tries > 0) graph.add("passes", "repeat", {{"until", "exhausted"}, {"times", tries}, {"graph", pass.build()}});
  return graph.add("count", "selector", {{"by", "count"}}).build();
}

}  // namespace

Task planAutoKeywordCounting(const Problem& problem) {
  const auto counting = std::make_shared<const Counting>(problem);
  Task task;
  task.plan = counting->plan.value();
  task.start = Value::object();
  task.graph = graphFor(counting->input.keywords.has_value(), problem.tries);
  task.steps["name_terms"] = {
      [counting](const StepInput& input) { return counting->request(input.states.front()); },
      [counting](const StepInput&, const StepReply& reply, Report& report) { return counting->read(reply, report); }};
  task.checks["grounded"] = [counting](const States& states) {
    return counting->input.isGrounded(termsIn(states.front()["current"]), counting->textOf(states.front()));
  };
  task.checks["exhausted"] = [](const States& states) {
    const size_t left = states.front()["rest"].items().size();
    return verdictOn(left == 0 ? "" : counted(left, "sentence") + " may hold more terms.");
  };
  task.selectors["split"] = [counting](const States&) { return numberedStates("part", counting->parts.size()); };
  task.selectors["gather"] = [counting](const States& states) { return Selection{{counting->gather(states)}}; };
  task.selectors["rest"] = [counting](const States& states) { return counting->passages(states.front()); };
  task.selectors["add"] = [counting](const States& states) { return Selection{{counting->addPass(states)}}; };
  task.selectors["count"] = [counting](const States& states) { return counting->count(states.front()); };
  task.blankAnswer = Value::object();
  task.verifiesAnswer = true;
  task.conclude = [counting](const States& states) {
    return counting->conclude(states.empty() ? State() : states.front());
  };
  return task;
}

}  // namespace thoughtgraph
