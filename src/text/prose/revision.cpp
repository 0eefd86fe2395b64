#include "revision.h"

#include <algorithm>

namespace thoughtgraph::prose {
namespace {

constexpr size_t kFirmHold = 4;

/// Whether what follows or precedes the shared part is too long to stand in for what is gone there.
bool isAnotherClause(Terms came, Terms gone) { return came.size() > gone.size() + 3; }

}  // namespace

Passage passageOf(const Clauses& clauses, size_t sentence) {
  return {&clauses, clauses.texts[clauses.sentences[sentence].text], clauses.termsOf(sentence)};
}

Revision::Revision(Passage first, Passage second, const std::vector<Run>& runs) : before(first), after(second) {
  const Terms a = before.terms;
  const Terms b = after.terms;
  Span sentences{0, b.size()};
  if (!runs.empty()) {
    sentences = {runs.front().after, runs.back().after + runs.back().size};
    while (sentences.start > 0 && !b[sentences.start].startsSentence) --sentences.start;
    while (sentences.end < b.size() && !b[sentences.end].startsSentence) ++sentences.end;
  }
  // A run counts one term more if it touches either end of the first wording.
  const auto holdOf = [&](size_t run) {
    if (run >= runs.size()) return kFirmHold;
    const bool isAtEnd = runs[run].before == 0 || runs[run].before + runs[run].size == a.size();
    return runs[run].size + (isAtEnd ? 1 : 0);
  };
  size_t shared = 0;
  Run last{0, sentences.start, 0};
  for (size_t i = 0; i <= runs.size(); ++i) {
    const Run run = i < runs.size() ? runs[i] : Run{a.size(), sentences.end, 0};
    Edit edit{a.first(run.before).subspan(last.before + last.size), b.first(run.after).subspan(last.after + last.size)};
    edit.hold = std::min(holdOf(i - 1), holdOf(i));
    if (!edit.gone.empty() || !edit.came.empty()) edits.push_back(edit);
    shared += run.size;
    // A word with a new prefix is still that word.
    for (size_t k = 0; k < std::min(edit.gone.size(), edit.came.size()); ++k)
      shared += differByNegatingPrefix(edit.gone[k].span().of(before.text), edit.came[k].span().of(after.text)) ? 1 : 0;
    last = run;
  }
  findMoves();

  for (Edit& edit : edits) {
    const bool leads = !edit.came.empty() && &edit.came.front() == &b[sentences.start];
    const bool trails = !edit.came.empty() && &edit.came.back() == &b[sentences.end - 1];
    // "Do not:" may now stand on the line of its first item.
    const bool isLeadIn = leads && !trails && edit.gone.empty() && b[runs.front().after].followsPause;
    if (isLeadIn || (leads != trails && isAnotherClause(edit.came, edit.gone))) {
      // Only what no other source says belongs to this sentence.
      size_t own = 0;
      while (own < edit.came.size() && !edit.came[leads ? edit.came.size() - 1 - own : own].isAccounted) ++own;
      edit.isFused = own < edit.came.size();
      if (edit.gone.empty() && countContent(leads ? edit.came.last(own) : edit.came.first(own)) == 0 && edit.isFused)
        own = 0;
      edit.came = leads ? edit.came.last(own) : edit.came.first(own);
    }
    for (const Term& term : edit.gone) edit.lost += term.isContent() && !hasMoved(term) ? 1 : 0;
    for (const Term& term : edit.came) {
      if (!term.isContent() || hasMoved(term)) continue;
      ++edit.added;
      added += term.isAccounted ? 0 : 1;
    }
    lost += edit.lost;
  }
  const size_t moved = moved_.size() / 2;
  const bool isOneEdit =
      edits.size() == 1 && edits[0].gone.size() <= std::min<size_t>(shared, 3) && edits[0].came.size() <= shared + 1;
  isNear = !runs.empty() && ((10 * (shared + moved) >= 6 * a.size() && 3 * shared >= a.size()) || isOneEdit ||
                             (shared >= 2 && 5 * shared >= 4 * sentences.size()));
}

void Revision::findMoves() {
  std::vector<const Term*> arrivals;
  for (const Edit& edit : edits) {
    for (const Term& term : edit.came) {
      if (term.sense != Sense::Small) arrivals.push_back(&term);
    }
  }
  for (const Edit& edit : edits) {
    for (const Term& term : edit.gone) {
      const auto found = std::ranges::find_if(arrivals, [&](const Term* other) {
        if (term.negates()) return other->negates();
        // Two parties may be of one family, as employer and employee are.
        const bool areParties = (term.isName && other->isName) || term.sense == Sense::Party;
        return term.code == other->code || (term.family() == other->family() && !areParties);
      });
      if (found == arrivals.end()) continue;
      moved_.push_back(&term);
      moved_.push_back(*found);
      arrivals.erase(found);
    }
  }
}

bool Revision::hasMoved(const Term& term) const { return std::ranges::find(moved_, &term) != moved_.end(); }

}  // namespace thoughtgraph::prose
