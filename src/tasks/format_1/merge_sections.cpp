#include "merge_sections.h"

#include <algorithm>
#include <utility>

#include "../../core/prompt.h"
#include "../../core/text.h"
#include "../../core/tokens.h"
#include "../../text/prose/likeness.h"
#include "../../text/sentences.h"

namespace thoughtgraph::format_1 {
namespace {

using prose::Clause;
using prose::Clauses;
using prose::hashOf;
using prose::Index;
using prose::kNone;
using prose::likeness;
using prose::makeSet;
using prose::Table;
using prose::Words;
using prose::wordsOf;

constexpr size_t kTagTokens = 20;
constexpr size_t kGapTokens = 3;

size_t tokensInPrompt(std::string_view text) { return estimateTokens(escapeTags(text)); }

/// A paragraph with its heading, or as much of it as is worth placing on its own.
struct Passage {
  size_t source;
  Span span;
  size_t tokens;
  std::vector<uint32_t> words;
};

/// Cuts a clause that no section could hold. Escaping may make a piece several times longer.
void addPieces(std::vector<Passage>& passages, std::string_view text, const Passage& whole, size_t most) {
  const size_t size = whole.tokens == estimateTokens(whole.span.of(text)) + kGapTokens ? most - kGapTokens : most / 4;
  for (const Span& piece : piecesOf(whole.span.of(text), size)) {
    const Span span{whole.span.start + piece.start, whole.span.start + piece.end};
    passages.push_back({whole.source, span, tokensInPrompt(span.of(text)) + kGapTokens, {}});
  }
}

std::vector<Passage> passagesOf(const Clauses& clauses, size_t usual, size_t most) {
  std::vector<Passage> passages;
  for (size_t i = 0; i < clauses.size();) {
    const size_t first = i;
    const std::string_view text = clauses.texts[clauses[i].text];
    Passage passage{clauses[i].text, clauses[i].span, tokensInPrompt(clauses.textOf(i)) + kGapTokens, {}};
    bool isHeading = true;
    for (++i; i < clauses.size() && clauses[i].text == passage.source; ++i) {
      const Clause& last = clauses[i - 1];
      isHeading = isHeading && i - first <= 2 && !last.endsSentence && last.sequence.size() <= 8;
      const bool afterBlankLine = std::ranges::count(Span{last.span.end, clauses[i].span.start}.of(text), '\n') > 1;
      const size_t tokens = passage.tokens + tokensInPrompt(Span{last.span.end, clauses[i].span.end}.of(text));
      if (tokens > most) break;
      if (!isHeading && (afterBlankLine || clauses.textOf(i).starts_with('#'))) break;
      if (!isHeading && tokens > (clauses[i].startsParagraph ? usual : 2 * usual)) break;
      passage.tokens = tokens;
      passage.span.end = clauses[i].span.end;
    }
    if (passage.tokens > most) {
      addPieces(passages, text, passage, most);
    } else {
      passage.words = wordsOf(clauses, {first, i});
      passages.push_back(std::move(passage));
    }
  }
  return passages;
}

/// Passages on one subject, in a ring that starts and ends at topic 0, which has none.
struct Topic {
  std::vector<size_t> passages;
  size_t previous = 0;
  size_t next = 0;
};

/// A passage joins the one most like it in an earlier document. Those that are like none keep their order, and go
/// before the next that has found a place, or else at the end.
std::vector<Topic> topicsOf(const std::vector<Passage>& passages, const Clauses& clauses) {
  constexpr size_t kLeastLikeness = 30;
  constexpr size_t kShortestCopy = 8;
  std::vector<Words> sets(passages.size());
  for (size_t i = 0; i < passages.size(); ++i) sets[i] = passages[i].words;
  const Index index(std::move(sets));

  std::vector<Topic> topics(1);
  std::vector<size_t> topicOf(passages.size());
  size_t placed = 1;
  const auto placeBefore = [&](size_t next) {
    for (; placed < topics.size(); ++placed) {
      topics[placed].previous = std::exchange(topics[next].previous, placed);
      topics[placed].next = next;
      topics[topics[placed].previous].next = placed;
    }
  };
  const auto textOf = [&](size_t i) { return passages[i].span.of(clauses.texts[passages[i].source]); };
  Table firstWithText;
  for (size_t i = 0, firstOfSource = 0; i < passages.size(); ++i) {
    if (passages[i].source != passages[firstOfSource].source) {
      firstOfSource = i;
      placeBefore(0);
    }
    size_t like = firstWithText.emplace(hashOf(textOf(i)), i).first->second;
    const bool isCopy = like < firstOfSource && passages[i].words.size() >= kShortestCopy && textOf(like) == textOf(i);
    if (!isCopy) {
      const std::vector<size_t> nearest = index.nearest(passages[i].words, firstOfSource);
      like = nearest.empty() || likeness(passages[i].words, passages[nearest[0]].words) < kLeastLikeness ? kNone
                                                                                                         : nearest[0];
    }
    if (like == kNone) {
      topicOf[i] = topics.size();
      topics.emplace_back();
    } else {
      placeBefore(topicOf[i] = topicOf[like]);
    }
    if (!isCopy) topics[topicOf[i]].passages.push_back(i);
  }
  placeBefore(0);
  return topics;
}

Section sectionOf(std::vector<uint32_t> members, const std::vector<Passage>& passages, const Clauses& clauses) {
  makeSet(members);
  Section section;
  for (size_t i = 0; i < members.size();) {
    const size_t source = passages[members[i]].source;
    const std::string_view text = clauses.texts[source];
    std::string excerpt;
    for (; i < members.size() && passages[members[i]].source == source; ++i) {
      const Span span = passages[members[i]].span;
      if (!excerpt.empty()) {
        // Neighbours keep the space between them.
        const Span gap{passages[members[i - 1]].span.end, span.start};
        excerpt += members[i] == members[i - 1] + 1 && gap.size() < kGapTokens ? gap.of(text) : "\n\n";
      }
      excerpt += span.of(text);
    }
    section.excerpts.emplace_back(std::move(excerpt));
    section.sources.emplace_back(source);
  }
  return section;
}

}  // namespace

std::vector<Section> sectionsOf(const Value& documents, size_t tokens) {
  Section whole{documents.items(), {}};
  std::vector<std::string_view> texts;
  size_t total = 0;
  for (const Value& document : documents.items()) {
    whole.sources.emplace_back(texts.size());
    texts.emplace_back(document.text());
    total += tokensInPrompt(document.text()) + kTagTokens;
  }
  if (total <= tokens) return {whole};

  // Small enough for each document's passage on a subject to be in one section.
  const size_t usual = std::min<size_t>(200, tokens / std::min<size_t>(texts.size(), 16));
  const Clauses clauses(std::move(texts));
  const std::vector<Passage> passages = passagesOf(clauses, usual, tokens - kTagTokens);
  const std::vector<Topic> topics = topicsOf(passages, clauses);

  std::vector<Section> sections;
  std::vector<uint32_t> members;
  std::vector<size_t> lastSectionOf(clauses.texts.size(), kNone);
  size_t used = 0;
  const auto costOf = [&](size_t i) {
    return passages[i].tokens + (lastSectionOf[passages[i].source] == sections.size() ? 0 : kTagTokens);
  };
  const auto close = [&] {
    if (!members.empty()) sections.push_back(sectionOf(std::exchange(members, {}), passages, clauses));
    used = 0;
  };
  for (size_t topic = topics[0].next; topic != 0; topic = topics[topic].next) {
    size_t cost = 0;
    for (const size_t i : topics[topic].passages) cost += costOf(i);
    if (used + cost > tokens) close();
    for (const size_t i : topics[topic].passages) {
      if (used + costOf(i) > tokens) close();
      used += costOf(i);
      lastSectionOf[passages[i].source] = sections.size();
      members.push_back(static_cast<uint32_t>(i));
    }
  }
  close();
  return sections;
}

}  // namespace thoughtgraph::format_1
