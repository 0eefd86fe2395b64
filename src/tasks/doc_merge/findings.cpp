#include "findings.h"

#include <algorithm>

#include "figure_findings.h"
#include "gaps.h"
#include "lost_names.h"
#include "pairing.h"
#include "readings.h"
#include "repeats.h"

namespace thoughtgraph::merging {
namespace {

using prose::Certainty;
using prose::Change;
using prose::Edit;
using prose::Revision;
using prose::Sense;
using prose::Term;
using prose::Terms;
using Weight = Finding::Weight;

/// How many words of a sentence show what it is about, and how many of those its counterpart has.
struct Overlap {
  size_t all = 0;
  size_t shared = 0;
};

Overlap overlapOf(const Reading& reading) {
  // The parties recur all through a contract, and so show no likeness.
  const auto counts = [](const Term& term) { return term.isContent() && term.sense != Sense::Party; };
  const auto all = static_cast<size_t>(std::ranges::count_if(reading.before, counts));
  Overlap overlap{all, all};
  for (const Edit& edit : reading.revision.edits) {
    for (const Term& term : edit.gone) overlap.shared -= counts(term) && !reading.revision.hasMoved(term) ? 1 : 0;
  }
  return overlap;
}

/// The start of "Governing Law: the law of England applies."
bool isLabel(const Revision& revision, const Edit& edit) {
  return edit.gone.front().startsSentence && edit.lost <= 4 &&
         revision.before.text.substr(extentOf(edit.gone).end).starts_with(':');
}

/// Follows each sentence of the sources into the answer, and then looks at what is left of the answer.
class Check {
 public:
  Check(const Comparison& comparison, Findings& findings)
      : comparison_(comparison),
        sources_(comparison.sources),
        answer_(comparison.answer),
        findings_(findings),
        pairing_(comparison),
        figures_(comparison),
        isExplained_(pairing_.isAccounted),
        lostBeside_(answer_.sentences.size()) {}

  void run() {
    findings_.keptAs.resize(sources_.size(), kNone);
    for (size_t i = 0; i < sources_.sentences.size(); ++i) follow(i);
    for (size_t i = 0; i < answer_.sentences.size(); ++i) {
      if (!pairing_.isCopy(i)) findAdditions(i);
    }
    addLosses(comparison_, pairing_, lost_, added_, findings_.all);
    addInventions(comparison_, pairing_, lost_, added_, findings_.all);
    figures_.addFindings(findings_.all);
    addLostNames(comparison_, findings_.all);
    addRepeats(comparison_, findings_.all);
  }

 private:
  void follow(size_t sentence) {
    if (pairing_.copyOf[sentence] != kNone) {
      keepAt(sentence, pairing_.copyOf[sentence]);
      return;
    }
    const std::vector<Counterpart>& all = pairing_.counterparts[sentence];
    if (all.empty()) {
      lose(sentence, figures_.hasAnyOf(sentence) ? Weight::DoubtfulFault : Weight::Fault);
      return;
    }
    const Reading best(comparison_, pairing_, sentence, all.front());
    // The best counterpart may belong to another source sentence. Then a less similar one may be the true rewording.
    const size_t place = all.front().place;
    const bool isAnothers =
        pairing_.ownerOf[place] != sentence && (best.isFaulty() || pairing_.isTakenFrom(sentence, place));
    for (size_t i = 1; i < all.size() && isAnothers; ++i) {
      const size_t owner = pairing_.ownerOf[all[i].place];
      if ((owner != kNone && owner != sentence) || 2 * all[i].weight < all.front().weight) continue;
      weigh(Reading(comparison_, pairing_, sentence, all[i]));
      return;
    }
    weigh(best);
  }

  /// Decides whether the counterpart keeps the sentence at all.
  void weigh(const Reading& reading) {
    const size_t sentence = reading.sentence;
    const size_t place = reading.counterpart.place;
    const auto [all, shared] = overlapOf(reading);
    if (pairing_.isTakenFrom(sentence, place) && (reading.revision.lost > 0 || reading.isFaulty())) {
      lose(sentence, 5 * shared >= 4 * all || figures_.hasAnyOf(sentence) ? Weight::DoubtfulFault : Weight::Fault);
      return;
    }
    figures_.keepThoseOf(reading);
    if (reading.revision.isNear || 2 * shared >= all) {
      keep(reading);
      addOmissions(reading, addChanges(reading));
      return;
    }
    const bool mayBeSame = 5 * shared >= all || figures_.hasAnyOf(sentence);
    if (!reading.isCopy && (mayBeSame || shared >= 2)) keep(reading);
    // A headline says in a few words what another source tells in full.
    const bool isBrief = shared >= 2 && all - shared <= 5 && !hasSense(reading.before, Sense::Duty);
    const bool isReworded = isBrief || (mayBeSame && pairing_.ownerOf[place] == sentence);
    lose(sentence, isReworded ? Weight::Doubt : mayBeSame ? Weight::DoubtfulFault : Weight::Fault);
  }

  void keepAt(size_t sentence, size_t place) {
    const Span own = sources_.sentences[sentence].clauses;
    const Span there = answer_.sentences[place].clauses;
    for (size_t i = 0; i < own.size(); ++i) findings_.keptAs[own.start + i] = std::min(there.start + i, there.end - 1);
  }

  void keep(const Reading& reading) {
    keepAt(reading.sentence, reading.counterpart.place);
    for (const Edit& edit : reading.revision.edits) {
      for (const Term& term : edit.came) {
        if (reading.revision.hasMoved(term)) isExplained_[reading.indexOf(term)] = true;
      }
    }
    lostBeside_[reading.counterpart.place] += reading.revision.lost;
  }

  /// Adds the gravest change of each kind, and says which edits that settles.
  std::vector<bool> addChanges(const Reading& reading) {
    std::vector<bool> isSettled(reading.revision.edits.size());
    std::vector<Finding>& all = findings_.all;
    const auto first = static_cast<ptrdiff_t>(all.size());
    for (const prose::Difference& difference : reading.differences) {
      const Edit& edit = reading.revision.edits[difference.edit];
      if (difference.certainty != Certainty::Possible) {
        isSettled[difference.edit] = true;
        for (const Term& term : edit.came) isExplained_[reading.indexOf(term)] = true;
      } else if (sources_.sentences[reading.sentence].isTitle) {
        continue;
      }
      // A figure that is simply gone has a finding of its own.
      const auto isLost = [&](const Term& term) { return term.sense == Sense::Figure && figures_.isLost(term.stem); };
      if (difference.change == Change::Figure && std::ranges::any_of(edit.gone, isLost)) continue;
      Finding finding = reading.findingOf(difference);
      // Fused sentences share their words: "both parties may keep cats, but not dogs".
      const auto isShared = [](const Term& term) { return term.isAccounted || term.sense == Sense::Each; };
      if (pairing_.isFusion[reading.counterpart.place] && std::ranges::any_of(edit.came, isShared))
        finding.weight = std::max(finding.weight, Weight::DoubtfulFault);
      const auto same = std::ranges::find(all.begin() + first, all.end(), finding.change, &Finding::change);
      if (same == all.end()) {
        all.push_back(finding);
      } else if (finding.weight < same->weight) {
        *same = finding;
      }
    }
    return isSettled;
  }

  /// The words that a kept sentence has lost.
  void addOmissions(const Reading& reading, const std::vector<bool>& isSettled) {
    if (sources_.sentences[reading.sentence].isTitle) return;
    const Revision& revision = reading.revision;
    Gap gap{reading.sentence, {}, 0, Weight::Doubt, false};
    size_t unreported = 0;
    for (size_t i = 0; i < revision.edits.size(); ++i) {
      const Edit& edit = revision.edits[i];
      if (isSettled[i] || edit.lost == 0 || isLabel(revision, edit)) continue;
      for (const Term& term : edit.gone) {
        if (!term.isContent() || revision.hasMoved(term)) continue;
        lost_.families.try_emplace(term.family(), 0);
        // Figures, and names that are nowhere, have findings of their own.
        const bool counts = term.isName ? revision.isNear && comparison_.answerIndex.has(term.stem) : term.size > 2;
        unreported += counts && term.sense != Sense::Figure ? 1 : 0;
      }
      gap.span = {gap.words == 0 ? edit.gone.front().start : gap.span.start, extentOf(edit.gone).end};
      gap.words += edit.lost;
      gap.weight = std::min(gap.weight, weightOfCut(reading, edit));
    }
    // Another source's sentence is much like it, but lacks too much to be the same.
    constexpr size_t kMostSynonyms = 6;
    if (reading.isCopy && gap.words > kMostSynonyms) gap.weight = std::min(gap.weight, Weight::DoubtfulFault);
    lost_.words += gap.words;
    if (unreported >= (revision.isNear ? 1 : 2) || gap.weight != Weight::Doubt) lost_.all.push_back(gap);
  }

  /// Words that were cut out, with nothing in their place and little changed around them, were not reworded.
  Weight weightOfCut(const Reading& reading, const Edit& edit) const {
    const Revision& revision = reading.revision;
    if (!revision.isNear || 5 * edit.added > edit.lost || edit.hold < 2 || revision.added > edit.added + 1 ||
        revision.lost > edit.lost + 2)
      return Weight::Doubt;
    const bool isAlone =
        pairing_.ownerOf[reading.counterpart.place] == reading.sentence && !edit.isFused && revision.edits.size() <= 3;
    if (isAlone && edit.lost >= 3) return Weight::Fault;
    return edit.lost >= (isAlone && hasSense(reading.before, Sense::Duty) ? 2 : 4) ? Weight::DoubtfulFault
                                                                                   : Weight::Doubt;
  }

  void lose(size_t sentence, Weight weight) {
    const Terms terms = sources_.termsOf(sentence);
    const size_t content = countContent(terms);
    for (const Term& term : terms) lost_.families.try_emplace(term.family(), 0);
    lost_.words += content;
    const prose::Sentence& own = sources_.sentences[sentence];
    const bool isStatement = sources_[own.clauses.end - 1].endsSentence && terms.size() >= 2;
    const size_t words = content - static_cast<size_t>(std::ranges::count(terms, Sense::Figure, &Term::sense));
    // A merge may choose its own headings, and a lone word says nothing.
    if (!own.isTitle && words >= (isStatement ? 1 : 2))
      lost_.all.push_back({sentence, sources_.spanOf(sentence), content, weight, true});
  }

  /// The words of a sentence of the answer that no source has there.
  void findAdditions(size_t place) {
    const prose::Sentence& sentence = answer_.sentences[place];
    const Terms terms = answer_.termsOf(place);
    size_t words = 0;
    Gap run{place, {}, 0, Weight::Doubt, false};
    Gap longest = run;
    for (size_t i = 0; i < terms.size(); ++i) {
      if (!terms[i].isContent()) continue;
      if (isExplained_[sentence.terms.start + i]) {
        run.words = 0;
        continue;
      }
      if (!sentence.isTitle) added_.families.try_emplace(terms[i].family(), 0);
      ++words;
      run.span = {run.words++ == 0 ? terms[i].start : run.span.start, terms[i].span().end};
      if (run.words > longest.words) longest = run;
    }
    const size_t content = countContent(terms);
    const bool isWhole = 2 * words > content;
    const bool states = hasSense(terms, Sense::Duty) || negates(terms);
    if (sentence.isTitle) return;
    if (isWhole || longest.words >= 2) added_.words += words;
    const size_t last = sentence.clauses.end - 1;
    // "The terms are as follows:", "Other matters".
    if (!states && (answer_.textOf(last).ends_with(':') || (!answer_[last].endsSentence && content <= 3))) return;
    if (isWhole && content + (states ? 1 : 0) >= 2) {
      added_.all.push_back(
          {place, answer_.spanOf(place), words, 2 * lostBeside_[place] >= words ? Weight::Doubt : Weight::Fault, true});
    } else if (longest.words > lostBeside_[place] && (longest.words >= 3 || lostBeside_[place] == 0)) {
      if (lostBeside_[place] == 0 && longest.words >= 3) longest.weight = Weight::Fault;
      added_.all.push_back(longest);
    }
  }

  const Comparison& comparison_;
  const Clauses& sources_;
  const Clauses& answer_;
  Findings& findings_;
  const Pairing pairing_;
  FigureCheck figures_;
  std::vector<bool> isExplained_;   ///< for each term of the answer
  std::vector<size_t> lostBeside_;  ///< for each sentence of the answer, how many words it lacks of those that it keeps
  Gaps lost_;
  Gaps added_;
};

}  // namespace

Findings::Findings(const Comparison& comparison) { Check(comparison, *this).run(); }

}  // namespace thoughtgraph::merging
