#include "plan.h"

#include <algorithm>

#include "../../core/error.h"
#include "../../core/limits.h"
#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "alignment/alignment.h"
#include "alignment/fingerprints.h"
#include "judge/relations.h"
#include "writing/draft_checks.h"

namespace thoughtgraph::merging {
namespace {

bool fitsOnePrompt(const Sources& sources, size_t tokens) {
  size_t used = 0;
  for (size_t source = 0; source < sources.size() && used <= tokens; ++source) {
    // No token is as long as this.
    constexpr size_t kMostBytesOfAToken = 256;
    if (sources.text(source).size() / kMostBytesOfAToken > tokens) return false;
    used +=
        tokensOfExcerpt(sources.text(source)) + (sources.isNamed(source) ? estimateTokens(sources.name(source)) : 0);
  }
  return used <= tokens;
}

/// Copies of one text leave a model nothing to do.
bool areAllCopies(const Sources& sources) {
  const prose::Hash first = keyOf(sources.text(0));
  const auto isCopy = [&](const Value& text) { return keyOf(text.text()) == first; };
  return sources.size() > 1 && sources.instruction.empty() && std::ranges::all_of(sources.texts().items(), isCopy);
}

}  // namespace

Plan::Plan(const Problem& problem) : sources_(problem.input), saved_(problem.savedPlan) {
  if (problem.method.text() == "auto") roomForHeadings_ = std::min<size_t>(TokenBudget(problem).sources / 8, 150);
  if (saved_.present()) {
    read();
  } else {
    saved_ = {make(problem), "plan"};
  }
}

Value Plan::make(const Problem& problem) {
  size_t mostTokens = mostTokensOfABlock(problem.contextTokens);
  const size_t room = problem.method.text() == "auto" ? TokenBudget(problem).sources : 0;
  if (room > 0 && fitsOnePrompt(sources_, room) && !areAllCopies(sources_)) return Value::object({{"whole", true}});
  if (room > 0) mostTokens = std::min(mostTokens, std::max<size_t>(room / 3, 16));

  outline_ = align(sources_, mostTokens);
  if (room > 0) sections_ = sectionsOf(outline_, sources_, room - roomForHeadings_);
  std::vector<size_t> pairs = pairsOutsideSections();
  for (const size_t pair : pairsAcrossSections()) pairs.push_back(pair);
  std::erase_if(pairs, [&](size_t pair) { return outline_.pairs[pair].isRenumbered; });
  const Value batches = batchesOf(pairs, outline_, sources_, problem.contextTokens);
  if (sections_.size() + batches.items().size() > limits::kRequests)
    limitExceeded("These documents need more requests than the limit of 200,000. Raise options.contextTokens");
  Value::Array sections;
  for (const Span& section : sections_) sections.push_back(pairOf(section));
  return toValue(outline_).with({{"sections", std::move(sections)}, {"batches", batches}});
}

void Plan::read() {
  if (isWhole()) return;
  outline_ = outlineFrom(saved_, sources_);
  for (const Field& section : saved_["sections"].items()) {
    const Span slots = spanIn(section, outline_.slots.size());
    if (slots.size() == 0 || (!sections_.empty() && slots.start < sections_.back().end))
      section.fail("is out of order");
    sections_.push_back(slots);
  }
  saved_["batches"].items();
}

std::vector<size_t> Plan::pairsThat(bool areWritten) const {
  std::vector<size_t> sectionOf(outline_.slots.size(), kNone);
  for (size_t i = 0; i < sections_.size(); ++i) {
    for (size_t slot = sections_[i].start; slot < sections_[i].end; ++slot) sectionOf[slot] = i;
  }
  std::vector<size_t> pairs;
  for (size_t i = 0; i < outline_.pairs.size(); ++i) {
    const size_t first = sectionOf[outline_.pairs[i].first];
    const size_t second = sectionOf[outline_.pairs[i].second];
    if (areWritten ? first != second : first == kNone && second == kNone) pairs.push_back(i);
  }
  return pairs;
}

Excerpts Plan::excerptsOf(const State& state) const {
  return isWhole() || !state.has("section") ? Excerpts(sources_) : Excerpts(outline_, slotsOf(state), sources_);
}

std::string Plan::headingsOf(const State& state) const {
  if (isWhole() || !state.has("section")) return "";
  const std::string headings = merging::headingsOf(outline_, slotsOf(state).start, sources_);
  return estimateTokens(escapeTags(headings)) <= roomForHeadings_ ? headings : "";
}

std::string_view Plan::parentOf(const State& state) const {
  const size_t parent = isWhole() || !state.has("section") ? kNone : outline_.slots[slotsOf(state).start].parent;
  return parent == kNone ? "" : textOf(outline_.slots[parent], sources_);
}

}  // namespace thoughtgraph::merging
