#include "plan.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/sentences.h"

namespace thoughtgraph::counting {
namespace {

/// Models overlook terms in a long text, whatever their context holds. This is about four sentences.
constexpr size_t kPartTokens = 150;
constexpr size_t kSentenceTokens = 38;

}  // namespace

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

Spans inRuns(const Spans& sentences, std::string_view text, size_t tokens, size_t count) {
  Spans runs;
  size_t used = 0;
  for (size_t i = 0; i < sentences.size(); ++i) {
    // With the space before it, if that is all that parts it from the last.
    const bool follows = i > 0 && sentences[i - 1].end <= sentences[i].start &&
                         trim(Span{sentences[i - 1].end, sentences[i].start}.of(text)).empty();
    const size_t size =
        estimateTokens(Span{follows ? sentences[i - 1].end : sentences[i].start, sentences[i].end}.of(text));
    if (runs.empty() || runs.back().size() == count || used + size > tokens) {
      runs.push_back({i, i});
      used = 0;
    }
    ++runs.back().end;
    used += size;
  }
  return runs;
}

const char* wordingFor(const CountingInput& input) {
  return input.group ? "keyword_counting/name_spellings" : "keyword_counting/name_terms";
}

Value makePlan(const Problem& problem, const CountingInput& input) {
  const std::string& text = input.text.text();
  // Escaping and the reply need room too.
  const size_t room = problem.roomBeside(wordingFor(input));
  if (2 * estimateTokens(input.subject) > room) problem.input["subject"].fail("is too long for the model's context");
  const size_t fitting = (room - estimateTokens(input.subject)) / 3;
  constexpr size_t kMostUsualParts = 40'000;
  const size_t wanted = problem.partSize ? *problem.partSize * kSentenceTokens
                                         : std::max(kPartTokens, estimateTokens(text) / kMostUsualParts);
  const size_t tokens = std::min(wanted, fitting);
  const size_t most = std::min(std::max(4 * kPartTokens, tokens), fitting);

  const Spans sentences = input.keywords ? Spans() : unwrappedSentencesOf(text, tokens, most);
  Spans parts;
  for (const Span& run :
       problem.partSize ? inRuns(sentences, text, fitting, *problem.partSize) : inRuns(sentences, text, tokens))
    parts.push_back({sentences[run.start].start, sentences[run.end - 1].end});
  Value plan = Value::object({{"tokens", tokens}, {"most", most}, {"parts", toValue(parts)}});
  if (!input.group) return plan;
  // Of the two prompts for grouping, this has the longer wording.
  const size_t groupRoom = problem.roomBeside("keyword_counting/name_things");
  return plan.with({{"groupTokens", groupRoom - std::min(groupRoom / 2, estimateTokens(input.subject))}});
}

}  // namespace thoughtgraph::counting
