#include "plan.h"

#include <algorithm>

#include "../../core/error.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/parts.h"
#include "../../text/sentences.h"
#include "asking.h"

namespace thoughtgraph::extraction {
namespace {

/// Models overlook facts in a longer text, whatever their context holds.
constexpr size_t kMostPartTokens = 6000;
/// With `each`, the reply may be several times as long as the text.
constexpr size_t kMostPartTokensWithEach = 1000;
constexpr size_t kLeastPartTokens = 40;
constexpr size_t kMostOverlapTokens = 150;
constexpr size_t kMostLeadTokens = 150;
/// For a quote and a value.
constexpr size_t kEntryTokens = 50;

/// For the opening of the document, and as many again for a table's header.
size_t leadTokens(size_t partTokens) { return std::min(kMostLeadTokens, partTokens / 6); }

/// The start of a stretch, within `tokens`.
Span startOf(std::string_view text, Span stretch, size_t tokens) {
  constexpr size_t kMostBytesOfToken = 8;
  stretch.end = std::min(stretch.end, stretch.start + (tokens * kMostBytesOfToken));
  while (stretch.end < text.size() && stretch.size() > 0 && (text[stretch.end] & 0xC0) == 0x80) --stretch.end;
  const std::vector<Span> pieces = piecesOf(stretch.of(text), tokens);
  return pieces.empty() ? Span() : Span{stretch.start + pieces.front().start, stretch.start + pieces.front().end};
}

/// The parts as a plan holds them, each with the header of the Markdown table in which it starts.
Value withHeaders(std::string_view text, const std::vector<Span>& parts) {
  Value::Array all;
  Span header;
  size_t line = 0;
  for (const Span& part : parts) {
    for (size_t end = 0; (end = text.find('\n', line)) < part.start; line = end + 1) {
      header = text[line] != '|' ? Span() : header.size() == 0 ? Span{line, end} : header;
    }
    Value::Object members{{"span", pairOf(part)}};
    if (header.size() > 0) members.emplace_back("header", pairOf(header));
    all.emplace_back(std::move(members));
  }
  return all;
}

}  // namespace

Plan::Plan(const Problem& problem) : documents(problem.input["documents"]), form(problem.input) {
  if (documents.size() == 0) problem.input["documents"].fail("is empty; it must hold the documents to read");
  const Field plan = problem.plan([&] { return make(problem); });
  saved = plan.value();
  partTokens = plan["partTokens"].integer(kLeastPartTokens, kAnyCount);
  if (plan["parts"].items().size() != documents.size()) plan["parts"].expected("a list for each document");
  size_t count = 0;
  for (const Field& ofDocument : plan["parts"].items()) {
    const size_t size = documents.text(parts.size()).size();
    std::vector<Part>& its = parts.emplace_back();
    for (const Field& part : ofDocument.items())
      its.push_back({spanIn(part["span"], size), spanIn(part["header"].orElse(pairOf({})), size)});
    count += its.size();
  }
  problem.requireWithinRequestLimit(count, 1);
}

Value Plan::make(const Problem& problem) const {
  const size_t fixed = estimateTokens(readingRequest(form, form.allFields(), {}, "").prompt) +
                       estimateTokens(promptWording("extraction/opening")) +
                       estimateTokens(promptWording("extraction/faults"));
  const size_t all = problem.roomBeside("extraction/once");
  const size_t room = all - std::min(all, fixed);
  // Lists are longer than one entry, and the lead takes up to a quarter of what is left.
  const size_t forReply = std::min(room / 2, 2 * kEntryTokens * (form.fields.size() + 1));
  const size_t forText = form.each.empty() ? room - forReply : room / 4;
  const size_t tokens = std::min(forText - std::min(forText / 4, 2 * kMostLeadTokens),
                                 form.each.empty() ? kMostPartTokens : kMostPartTokensWithEach);
  if (tokens < kLeastPartTokens) {
    limitExceeded("The fields take about " + counted(fixed, "token") +
                  " of a prompt, and leave no room for text and a reply in options.contextTokens, which is " +
                  std::to_string(problem.contextTokens));
  }
  Value::Array cuts;
  for (const Value& text : documents.texts().items())
    cuts.push_back(withHeaders(text.text(), partsOf(text.text(), tokens, std::min(kMostOverlapTokens, tokens / 4))));
  return Value::object({{"partTokens", tokens}, {"parts", std::move(cuts)}});
}

const Plan::Part& Plan::partOf(const State& state) const {
  const std::vector<Part>& its = parts[documentOf(state)];
  return its[indexIn(state, "part", its.size())];
}

Shown Plan::shown(const State& state, Span stretch) const {
  Shown shown{documents.text(documentOf(state)), stretch};
  for (const Span earlier : {Span{0, stretch.start}, partOf(state).header}) {
    const Span lead = startOf(shown.text, earlier, leadTokens(partTokens));
    if (lead.size() > 0 && (shown.lead.empty() || lead.end > shown.lead.back().end)) shown.lead.push_back(lead);
  }
  return shown;
}

}  // namespace thoughtgraph::extraction
