#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "../../core/json.h"
#include "../../text/letters.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../core/unicode.h"
#include "../../text/sentences.h"
#include "../../graph/shapes.h"
#include "counts.h"
#include "passages.h"
#include "task.h"

namespace thoughtgraph {
namespace {

/// The caller's `keywords`, if there are any.
using Keywords = std::shared_ptr<const TermFinder>;

const std::string& textOf(const State& state) { return state[state.has("sub_text") ? "sub_text" : "original"].text(); }

Counts countsIn(const State& state, std::string_view key = "current") { return Counts(state[key].text()); }

/// The terms that at least half of the samples name, counted in the text.
Counts consensusOf(const std::vector<Counts>& samples, std::string_view text) {
  Counts votes;
  for (const Counts& sample : samples) {
    for (const std::string& term : sample.terms()) votes.add(term, 1);
  }
  std::vector<std::string> agreed;
  const Value tally = votes.toValue();
  for (const auto& [term, count] : tally.members()) {
    if (2 * count.number() >= static_cast<double>(samples.size())) agreed.push_back(term);
  }
  return Counts(TermFinder(agreed).findIn(text));
}

/// The states are samples for one text.
std::vector<double> errorsOf(const States& states, const Keywords& keywords) {
  std::vector<Counts> samples;
  for (const State& state : states) samples.push_back(countsIn(state));
  const std::string& text = textOf(states.front());
  const Counts wanted = keywords ? Counts(keywords->findIn(text)) : consensusOf(samples, text);
  std::vector<double> errors;
  errors.reserve(samples.size());
  for (const Counts& sample : samples) errors.push_back(sample.distanceTo(wanted));
  return errors;
}

Verdict isSum(const States& states) {
  Counts sum = countsIn(states.front(), "aggr1");
  sum.add(countsIn(states.front(), "aggr2"));
  const std::string differences = countsIn(states.front()).differencesFrom(sum);
  return verdictOn(differences.empty() ? "" : "The sum has " + differences + ".");
}

Selection addInCode(const States& pair) {
  Counts sum = countsIn(pair.front());
  sum.add(countsIn(pair.back()));
  Report unused;
  return {KeywordCountingParser().parseAggregationAnswer(pair, {toJson(sum.toValue())}, unused)};
}

Verdict covers(const States& parts) {
  std::vector<std::string_view> passages;
  for (const State& part : parts) passages.push_back(part["sub_text"].text());
  return verdictOn(lossInPassages(parts.front()["original"].text(), passages));
}

Selection asParts(const State& whole, const std::vector<std::string_view>& passages, const std::string& noun) {
  Selection parts;
  for (const std::string_view passage : passages) {
    parts.states.push_back(whole.with(
        {{"phase", 1}, {"sub_text", passage}, {"part", noun + " " + std::to_string(parts.states.size() + 1)}}));
  }
  return parts;
}

Selector splitterFor(const Problem& problem, size_t subjectTokens) {
  const std::string& method = problem.method.text();
  if (method != "auto") {
    return [method](const States& states) {
      const std::string& text = states.front()["original"].text();
      const size_t count = method.starts_with("got") ? pieceCount(method, text) : 1;
      return asParts(states.front(), passagesOf(text, count), method == "gotx" ? "Sentence" : "Paragraph");
    };
  }
  // Models overlook terms in a long text, whatever their context holds. Escaping and the reply need room too.
  constexpr size_t kLongestPassage = 2000;
  const size_t room = problem.roomBeside("keyword_counting/list_terms");
  if (2 * subjectTokens > room) problem.input["subject"].fail("is too long for the model's context");
  const size_t tokens = std::min(kLongestPassage, (room - subjectTokens) / 3);
  return [tokens](const States& states) {
    const std::string& text = states.front()["original"].text();
    std::vector<std::string_view> passages;
    for (const Span& piece : piecesOf(text, tokens)) passages.push_back(piece.of(text));
    return asParts(states.front(), passages, "Paragraph");
  };
}

std::vector<std::string> termsIn(const State& part) {
  const Value named = tryParseJson(part["current"].text()).value_or(Value());
  std::vector<std::string> terms;
  for (const Value& term : named.items()) terms.push_back(term.text());
  return terms;
}

/// A list of which the text has not one term is about some other text, such as the prompt's example.
Verdict isGrounded(const States& states) {
  const std::vector<std::string> terms = termsIn(states.front());
  const auto occurIn = [&](std::string_view text) { return !Counts(TermFinder(terms).findIn(text)).terms().empty(); };
  // Searching all of a long text for each part would take quadratic time.
  constexpr size_t kLongestSearchedWhole = 500'000;
  const std::string& whole = states.front()["original"].text();
  const bool anyFound = occurIn(textOf(states.front())) || (whole.size() <= kLongestSearchedWhole && occurIn(whole));
  return verdictOn(terms.empty() || anyFound ? "" : "The text names none of " + listed(terms, 5) + ".");
}

/// Counts in the whole text the terms that the model named in any part, or else the caller's keywords.
Selection countInCode(const States& parts, const Keywords& keywords) {
  std::vector<std::string> terms;
  for (const State& part : parts) std::ranges::move(termsIn(part), std::back_inserter(terms));
  const std::vector<Mentions> found =
      (keywords ? *keywords : TermFinder(terms)).findIn(parts.front()["original"].text());
  std::vector<std::string> absent;
  for (const auto& [term, places, otherCase] : found) {
    if (places.empty() && !term.empty() && !keywords) absent.push_back("\"" + excerpt(term) + "\"");
  }
  const State whole = parts.front().without("sub_text").without("part");
  Selection counted{{whole.with({{"current", toJson(Counts(found).toValue(), JsonStyle::Spaced)},
                                 {"phase", 2},
                                 {"terms", Value::arrayOf(terms)}})}};
  if (!absent.empty()) {
    counted.notes.push_back({"term_dropped", "The model named terms that do not stand in the text by themselves: " +
                                                 listed(absent, 50) + "."});
  }
  return counted;
}

/// Each term's places, in UTF-16 units so that a saved run means the same natively and in JavaScript.
Value positionsOf(const std::vector<Mentions>& found, std::string_view text) {
  std::map<size_t, std::pair<size_t, size_t>> endAndTerm;
  for (size_t i = 0; i < found.size(); ++i) {
    for (const Span& place : found[i].places) endAndTerm.try_emplace(place.start, place.end, i);
  }
  std::vector<Value::Array> places(found.size());
  size_t bytes = 0;
  size_t units = 0;
  const auto unitsAt = [&](size_t at) { return units += utf16Length(Span{std::exchange(bytes, at), at}.of(text)); };
  for (const auto& [start, rest] : endAndTerm)
    places[rest.second].push_back(toValue(Span{unitsAt(start), unitsAt(rest.first)}));
  Value::Object positions;
  for (size_t i = 0; i < found.size(); ++i) {
    if (!places[i].empty()) positions.emplace_back(found[i].term, std::move(places[i]));
  }
  return Value::object({{"positions", std::move(positions)}});
}

Conclusion conclude(const States& states, const std::string& text, const Keywords& keywords) {
  const State last = states.empty() ? State() : states.front();
  const Counts answer = countsIn(last);
  // All the spellings that were counted, since they decide which cases count.
  std::vector<std::string> terms = last.has("terms") ? Field(last["terms"], "terms").texts() : answer.terms();
  const std::vector<Mentions> found = (keywords ? *keywords : TermFinder(terms)).findIn(text);
  Conclusion conclusion{answer.toValue(), positionsOf(found, text)};
  if (const std::string differences = answer.differencesFrom(Counts(found)); !differences.empty()) {
    conclusion.notes.push_back({"wrong_answer", "Compared with the text, the answer has " + differences + "."});
    conclusion.complete = false;
  }
  return conclusion;
}

Shapes graphFor(const Problem& problem, const std::string& text, bool hasKeywords) {
  const std::string& method = problem.method.oneOf({"auto", "io", "cot", "tot", "tot2", "got", "got4", "got8", "gotx"});
  Shapes graph({"errors"});
  if (method == "auto") {
    if (!hasKeywords)
      graph.add("split", "selector", {{"by", "split"}}).add("terms", "generate", {{"check", "grounded"}});
    return graph.add("count", "selector", {{"by", "count"}});
  }
  if (method == "tot") return graph.bestOf("count", "generate", 20).refine(20, 3);
  if (method == "tot2") return graph.bestOf("count", "generate", 10).refine(10, 5);
  if (!method.starts_with("got")) return graph.add("count", "generate").score("count");

  problem.requireWithinRequestLimit(pieceCount(method, text) * 13 / 10, 10);
  Shapes pair = graph.inner();
  pair.add("add", "aggregate", {{"samples", 3}, {"fallback", "add"}})
      .add("check", "validate_and_improve", {{"check", "sum"}, {"tries", 3}})
      .keepBest("add");
  return graph.split().map("parts", graph.inner().bestOf("count", "generate", 10)).reduce("sums", pair);
}

}  // namespace

Task planKeywordCounting(const Problem& problem) {
  const Field& input = problem.input;
  input.allowOnly({"text", "subject", "keywords"});
  input["text"].text();
  const Value text = input.value()["text"];
  const std::string subject = input["subject"].orElse("countries").text();
  if (trim(subject).empty()) input["subject"].expected("what to count, such as \"drug names\"");
  Keywords keywords;
  if (input["keywords"].present()) {
    for (const Field& keyword : input["keywords"].items()) {
      if (trim(keyword.text()).empty() || keyword.text().size() > TermFinder::kLongestTerm)
        keyword.expected("a term of 1 to 200 bytes");
    }
    keywords = std::make_shared<TermFinder>(input["keywords"].texts());
  }

  Task task;
  task.start = Value::object(
      {{"original", text}, {"current", ""}, {"phase", 0}, {"method", problem.method.value()}, {"subject", subject}});
  Shapes graph = graphFor(problem, text.text(), keywords != nullptr);
  if (keywords) graph.add("grade", "ground_truth", {{"check", "right"}});
  task.graph = graph.build();
  task.scorers["errors"] = [keywords](const States& states) { return errorsOf(states, keywords); };
  task.checks["right"] = [keywords](const States& states) {
    return Verdict{errorsOf({states.front()}, keywords).front() == 0};
  };
  task.checks["grounded"] = isGrounded;
  task.checks["sum"] = isSum;
  task.selectors["add"] = addInCode;
  task.checks["covers"] = covers;
  task.selectors["split"] = splitterFor(problem, estimateTokens(subject));
  task.selectors["count"] = [keywords](const States& parts) { return countInCode(parts, keywords); };
  task.blankAnswer = Value::object();
  task.conclude = [text, keywords](const States& states) { return conclude(states, text.text(), keywords); };
  return task;
}

}  // namespace thoughtgraph
