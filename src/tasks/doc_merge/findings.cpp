#include "findings.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"
#include "../../text/prose/differences.h"
#include "figure_findings.h"
#include "pairing.h"
#include "repeats.h"

namespace thoughtgraph::merging {
namespace {

using prose::Certainty;
using prose::countContent;
using prose::Difference;
using prose::Edit;
using prose::mixed;
using prose::Revision;
using prose::Sense;
using prose::Term;
using prose::Terms;
using Kind = Finding::Kind;
using Weight = Finding::Weight;

/// A rewording is seldom shorter than this share of what it rewords.
constexpr size_t kMostCondensed = 3;

Weight weightOf(Certainty certainty) {
  return certainty == Certainty::Sure ? Weight::Fault : certainty == Certainty::Likely ? Weight::DoubtfulFault : Weight::Doubt;
}

/// A sentence of the sources laid against a counterpart.
struct Reading {
  std::vector<Term> before, after;
  std::optional<Revision> revision;
  std::vector<Difference> differences;

  bool isFaulty() const {
    return std::ranges::any_of(differences, [](const Difference& one) { return one.certainty != Certainty::Possible; });
  }
};

/// Words of one side that the other does not have in their place.
struct Gap {
  size_t sentence;
  Span span;
  size_t words;
  /// The weight if nothing on the other side could be the same in other words.
  Weight weight;
  bool isWhole;
};

class Check {
 public:
  Check(const Comparison& comparison, Findings& findings)
      : comparison_(comparison),
        sources_(comparison.sources),
        answer_(comparison.answer),
        findings_(findings),
        pairing_(comparison),
        isExplained_(pairing_.isAccounted),
        isFigureKept_(sources_.figures.size()),
        lostBeside_(answer_.sentences.size()) {}

  void run() {
    findings_.keptAs.resize(sources_.size(), kNone);
    noteNames();
    for (size_t i = 0; i < sources_.sentences.size(); ++i) {
      if (pairing_.copyOf[i] != kNone) {
        keepCopy(i);
      } else {
        follow(i);
      }
    }
    for (size_t i = 0; i < answer_.sentences.size(); ++i) {
      if (!pairing_.isCopy(i)) findAdditions(i);
    }
    weighLosses();
    weighAdditions();
    addFigureFindings(comparison_, isFigureKept_, findings_.all);
    addLostNames(comparison_, findings_.all);
    addRepeats(comparison_, findings_.all);
  }

 private:
  static constexpr size_t kAnySource = kNone - 1;
  static constexpr size_t kAnswer = kNone - 2;

  void noteNames() {
    for (size_t i = 0; i < sources_.sentences.size(); ++i) {
      for (const Term& term : sources_.termsOf(i)) {
        if (!term.isName && term.sense != Sense::Party) continue;
        names_.try_emplace(mixed(term.code, sources_.sentences[i].text), 0);
        names_.try_emplace(mixed(term.code, kAnySource), 0);
      }
    }
    for (const Term& term : answer_.terms) {
      if (term.isName || term.sense == Sense::Party) names_.try_emplace(mixed(term.code, kAnswer), 0);
    }
  }

  bool isNameIn(const Term& term, size_t text) const { return names_.contains(mixed(term.code, text)); }

  void keepCopy(size_t sentence) {
    const Span own = sources_.sentences[sentence].clauses;
    const Span copy = answer_.sentences[pairing_.copyOf[sentence]].clauses;
    for (size_t i = own.start; i < own.end; ++i) findings_.keptAs[i] = std::min(copy.start + i - own.start, copy.end - 1);
  }

  void read(size_t sentence, const Counterpart& counterpart, Reading& reading) const {
    const size_t text = sources_.sentences[sentence].text;
    const Terms own = sources_.termsOf(sentence);
    const bool isTitle = sources_.sentences[sentence].isTitle;
    reading.before.assign(own.begin(), own.end());
    reading.after.clear();
    for (const uint32_t index : counterpart.terms) {
      reading.after.push_back(answer_.terms[index]);
      reading.after.back().isAccounted = pairing_.isAccounted[index];
    }
    for (std::vector<Term>* terms : {&reading.before, &reading.after}) {
      for (Term& term : *terms) {
        // A word that is a name elsewhere is one at the start of a sentence too.
        if (term.isCapitalised && term.sense == Sense::Plain && !isTitle) term.isName |= isNameIn(term, kAnySource);
        if (!term.isName && term.sense != Sense::Party) continue;
        if (terms == &reading.before) term.isAccounted = !isNameIn(term, kAnswer);
        if (terms == &reading.after) term.isAccounted |= isNameIn(term, kAnySource) && !isNameIn(term, text);
      }
    }
    reading.revision.emplace(prose::Passage{&sources_, sources_.texts[text], reading.before},
                             prose::Passage{&answer_, answer_.texts.front(), reading.after}, counterpart.runs);
    reading.differences = differencesIn(*reading.revision);
  }

  /// Finds what became of a sentence that the answer has no copy of.
  void follow(size_t sentence) {
    const std::vector<Counterpart>& all = pairing_.counterparts[sentence];
    if (all.empty()) return lose(sentence, Weight::Fault, nullptr);
    const Counterpart* chosen = &all.front();
    Reading reading;
    read(sentence, *chosen, reading);
    // What is most like it may stand for another sentence, which it contradicts, and its own rewording be less alike.
    for (size_t i = 1; i < all.size() && pairing_.ownerOf[chosen->place] != sentence; ++i) {
      const size_t owner = pairing_.ownerOf[all[i].place];
      const bool isFree = owner == kNone || owner == sentence;
      if (!isFree || 2 * all[i].weight < all.front().weight || !(reading.isFaulty() || pairing_.isTakenFrom(sentence, chosen->place))) continue;
      chosen = &all[i];
      read(sentence, *chosen, reading);
    }
    const Revision& revision = *reading.revision;
    // The parties recur all through a contract, and so show no likeness.
    size_t content = 0;
    for (const Term& term : reading.before) content += term.isContent() && term.sense != Sense::Party ? 1 : 0;
    size_t shared = content;
    for (const Edit& edit : revision.edits) {
      for (const Term& term : edit.gone) shared -= term.isContent() && term.sense != Sense::Party && !revision.hasMoved(term) ? 1 : 0;
    }
    const bool isCopy = pairing_.isCopy(chosen->place);
    if (pairing_.isTakenFrom(sentence, chosen->place) && (revision.lost > 0 || reading.isFaulty())) {
      const bool sharesFigure = hasKeptFigure(sentence);
      return lose(sentence, 10 * shared >= 8 * content || sharesFigure ? Weight::DoubtfulFault : Weight::Fault, nullptr);
    }
    keepFigures(sentence, *chosen, reading);
    if (!revision.isNear && 2 * shared < content) {
      const bool mayBeSame = 4 * shared >= content || hasKeptFigure(sentence);
      if (!isCopy && (mayBeSame || shared >= 2)) keep(sentence, *chosen, reading);
      return lose(sentence, !mayBeSame ? Weight::Fault : isCopy || pairing_.ownerOf[chosen->place] != sentence ? Weight::DoubtfulFault : Weight::Doubt, &reading);
    }
    keep(sentence, *chosen, reading);
    addDifferences(sentence, *chosen, reading);
  }

  bool hasKeptFigure(size_t sentence) const {
    return std::ranges::any_of(sources_.termsOf(sentence), [&](const Term& term) {
      if (term.sense != Sense::Figure || sources_.figures[term.stem].isLoose) return false;
      if (figures_.empty()) {
        for (const Figure& figure : answer_.figures) figures_.try_emplace(figure.value, 0);
      }
      return figures_.contains(sources_.figures[term.stem].value);
    });
  }

  /// The words of content next to a term.
  static std::vector<uint32_t> neighboursOf(Terms terms, size_t at) {
    std::vector<uint32_t> families;
    for (const bool goesOn : {true, false}) {
      for (size_t i = at, left = goesOn ? 3 : 1; left > 0 && (goesOn ? ++i : --i) < terms.size();) {
        if (!terms[i].isContent()) continue;
        families.push_back(terms[i].family());
        --left;
      }
    }
    prose::makeSet(families);
    return families;
  }

  /// Two sources give one fact if its figure stands beside the same word in sentences that are much alike.
  void keepFigures(size_t sentence, const Counterpart& counterpart, const Reading& reading) {
    const Revision& revision = *reading.revision;
    const size_t content = countContent(reading.before);
    const size_t clause = sources_.sentences[sentence].clauses.start;
    const bool isEntry = !sources_[clause].endsSentence && content <= 4;
    // Two duties, or two subjects, may have one figure and differ in a single word.
    const bool isOther = revision.lost > 0 && (hasSense(reading.before, Sense::Duty) || (revision.edits.size() <= 2 && std::ranges::any_of(revision.edits, [](const Edit& edit) { return edit.lost > 0 && edit.added > 0; })));
    if (isOther || (isEntry && !sources_.figures.empty() && pairing_.ownerOf[counterpart.place] == kNone) || 3 * revision.lost > 2 * content) return;
    std::vector<bool> isUsed(reading.after.size());
    for (size_t i = 0; i < reading.before.size(); ++i) {
      if (reading.before[i].sense != Sense::Figure) continue;
      const Figure& wanted = sources_.figures[reading.before[i].stem];
      if (isEntry && !wanted.isDate) continue;
      for (size_t k = 0; k < reading.after.size(); ++k) {
        if (reading.after[k].sense != Sense::Figure || isUsed[k]) continue;
        const Figure& written = answer_.figures[reading.after[k].stem];
        const bool isInDate = written.isDate && (wanted.isDate ? wanted.value == prose::valueOf(written.month, 0) && wanted.unit == written.unit
                                                               : wanted.unit == 0 && wanted.value == prose::valueOf(written.unit));
        if (!isInDate && !standsFor(written, wanted)) continue;
        const bool isAlike = 4 * revision.lost <= content || (wanted.isDate && !pairing_.isCopy(counterpart.place));
        if (!isAlike && (2 * revision.lost > content + 1 || prose::sharedBy(neighboursOf(reading.before, i), neighboursOf(reading.after, k)) == 0)) continue;
        isUsed[k] = isFigureKept_[reading.before[i].stem] = true;
        break;
      }
    }
  }

  void keep(size_t sentence, const Counterpart& counterpart, const Reading& reading) {
    const Revision& revision = *reading.revision;
    const Span clauses = sources_.sentences[sentence].clauses;
    for (size_t i = clauses.start; i < clauses.end; ++i) findings_.keptAs[i] = answer_.sentences[counterpart.place].clauses.start;
    for (const prose::Run& run : counterpart.runs) {
      if (run.size > 2 && clauses.size() > 1) findings_.keptAs[sources_.clauseAt(sentence, reading.before[run.before].start)] = placeOf(reading.after[run.after]);
    }
    for (size_t i = 0; i < reading.after.size(); ++i) {
      if (revision.hasMoved(reading.after[i])) isExplained_[counterpart.terms[i]] = true;
    }
    lostBeside_[counterpart.place] += revision.lost;
  }

  /// The clause of the answer in which a term stands.
  size_t placeOf(const Term& term) const {
    const auto sentence = std::ranges::partition_point(answer_.sentences, [&](const prose::Sentence& one) { return answer_[one.clauses.end - 1].span.end <= term.start; });
    return answer_.clauseAt(static_cast<size_t>(sentence - answer_.sentences.begin()), term.start);
  }

  /// The terms with one on each side, so that what is gone has a place too.
  static Terms widened(Terms all, Terms part) {
    if (!part.empty()) return part;
    const auto at = static_cast<size_t>(part.data() - all.data());
    return all.first(std::min(at + 1, all.size())).subspan(at - std::min<size_t>(at, 1));
  }

  void addDifferences(size_t sentence, const Counterpart& counterpart, const Reading& reading) {
    const Revision& revision = *reading.revision;
    const bool isTitle = sources_.sentences[sentence].isTitle;
    std::vector<bool> isReported(revision.edits.size());
    const size_t first = findings_.all.size();
    for (const Difference& difference : reading.differences) {
      const Edit& edit = revision.edits[difference.edit];
      const bool isFigure = difference.change == prose::Change::Figure;
      if (isTitle && !isFigure && difference.change != prose::Change::Party && difference.certainty == Certainty::Possible) continue;
      if (difference.certainty != Certainty::Possible) {
        isReported[difference.edit] = true;
        for (const Term& term : edit.came) isExplained_[counterpart.terms[static_cast<size_t>(&term - reading.after.data())]] = true;
      }
      // A figure that is simply gone has a finding of its own.
      const auto isLost = [&](const Term& term) { return term.sense == Sense::Figure && comparison_.keptAs[term.stem] == kNone && !sources_.figures[term.stem].isLoose; };
      if (isFigure && std::ranges::any_of(edit.gone, isLost)) continue;
      const Terms was = widened(reading.before, edit.gone);
      const Terms is = widened(reading.after, edit.came);
      const Finding finding{Kind::ChangedMeaning, weightOf(difference.certainty), sources_.clauseAt(sentence, was.front().start), extentOf(was), placeOf(is.front()), extentOf(is), difference.change};
      // One finding for each kind of change in a sentence: the gravest.
      const auto same = std::find_if(findings_.all.begin() + static_cast<ptrdiff_t>(first), findings_.all.end(), [&](const Finding& other) { return other.change == finding.change; });
      if (same == findings_.all.end()) {
        findings_.all.push_back(finding);
      } else if (finding.weight < same->weight) {
        *same = finding;
      }
    }
    if (!isTitle) addOmissions(sentence, counterpart, revision, isReported);
  }

  /// The words that a kept sentence has lost.
  void addOmissions(size_t sentence, const Counterpart& counterpart, const Revision& revision, const std::vector<bool>& isReported) {
    Gap gap{sentence, {}, 0, Weight::Doubt, false};
    size_t plain = 0;
    for (size_t i = 0; i < revision.edits.size(); ++i) {
      const Edit& edit = revision.edits[i];
      if (isReported[i] || edit.lost == 0) continue;
      for (const Term& term : edit.gone) {
        if (!term.isContent() || revision.hasMoved(term)) continue;
        missing_.try_emplace(term.family(), 0);
        plain += term.sense != Sense::Figure && !term.isName && term.size > 2 ? 1 : 0;
        plain += term.isName && comparison_.answerIndex.has(term.stem) && revision.isNear ? 1 : 0;
      }
      if (gap.words == 0) gap.span = extentOf(edit.gone);
      gap.span.end = edit.gone.back().span().end;
      gap.words += edit.lost;
      // Cut out, with nothing in its place and little changed around it.
      const bool isCut = revision.isNear && 5 * edit.added <= edit.lost && edit.hold >= 2 && revision.added <= 1 + edit.added && revision.lost <= edit.lost + 2;
      const bool isOwn = pairing_.ownerOf[counterpart.place] == sentence && !edit.isFused && revision.edits.size() <= 3;
      if (isCut && edit.lost >= (isOwn ? 2 : 4)) gap.weight = std::min(gap.weight, isOwn && edit.lost >= 3 ? Weight::Fault : Weight::DoubtfulFault);
    }
    // Another source's sentence is much like it, but lacks too much to be the same.
    constexpr size_t kMostSynonyms = 6;
    if (pairing_.isCopy(counterpart.place) && gap.words > kMostSynonyms) gap.weight = std::min(gap.weight, Weight::DoubtfulFault);
    missingWords_ += gap.words;
    if (plain >= (revision.isNear ? 1 : 2) || gap.weight != Weight::Doubt) losses_.push_back(gap);
  }

  void lose(size_t sentence, Weight weight, const Reading* reading) {
    const Terms terms = sources_.termsOf(sentence);
    const size_t content = countContent(terms);
    for (const Term& term : terms) missing_.try_emplace(term.family(), 0);
    missingWords_ += content;
    const prose::Sentence& own = sources_.sentences[sentence];
    const bool isStatement = sources_[own.clauses.end - 1].endsSentence && terms.size() >= 2;
    const auto figures = static_cast<size_t>(std::ranges::count(terms, Sense::Figure, &Term::sense));
    // A merge may choose its own headings, and a lone word or figure says nothing.
    if (own.isTitle || content == figures || (content - figures < 2 && !isStatement)) return;
    (void)reading;
    losses_.push_back({sentence, sources_.spanOf(sentence), content, weight, true});
  }

  /// The words of a sentence of the answer that no source has there.
  void findAdditions(size_t place) {
    const prose::Sentence& sentence = answer_.sentences[place];
    const Terms terms = answer_.termsOf(place);
    size_t loose = 0;
    Span run;
    Span longest;
    size_t inRun = 0;
    size_t most = 0;
    for (size_t i = 0; i < terms.size(); ++i) {
      if (isExplained_[sentence.terms.start + i]) {
        if (terms[i].isContent()) inRun = 0;
        continue;
      }
      if (!terms[i].isContent()) continue;
      if (!sentence.isTitle) loose_.try_emplace(terms[i].family(), 0);
      ++loose;
      if (inRun++ == 0) run.start = i;
      run.end = i + 1;
      if (inRun <= most) continue;
      most = inRun;
      longest = run;
    }
    const size_t content = countContent(terms);
    const bool isWhole = 2 * loose > content || (pairing_.ownerOf[place] == kNone && loose == content);
    if (isWhole || most >= 2) looseWords_ += loose;
    const bool states = hasSense(terms, Sense::Duty) || std::ranges::any_of(terms, &Term::negates);
    const bool leadsOn = answer_.textOf(sentence.clauses.end - 1).ends_with(':') && !states;
    if (sentence.isTitle || leadsOn) return;
    if (isWhole && content + (states ? 1 : 0) >= 2) {
      const bool isLabel = !answer_[sentence.clauses.end - 1].endsSentence && content <= 3 && !states;
      if (!isLabel) additions_.push_back({place, answer_.spanOf(place), loose, Weight::Fault, true});
    } else if (most >= 3 && most > lostBeside_[place]) {
      additions_.push_back({place, extentOf(terms.subspan(longest.start, longest.size())), most, lostBeside_[place] == 0 && most >= 4 ? Weight::Fault : Weight::Doubt, false});
    }
  }

  /// How many of the terms in a gap have a family in the table.
  static size_t countAmong(Terms terms, const Gap& gap, const Table& families) {
    return static_cast<size_t>(std::ranges::count_if(terms, [&](const Term& term) {
      return term.isContent() && term.start >= gap.span.start && term.start < gap.span.end && families.contains(term.family());
    }));
  }

  void weighLosses() {
    size_t lostWords = 0;
    size_t rewritten = 0;
    for (const Gap& gap : losses_) lostWords += gap.weight == Weight::Doubt ? 0 : gap.words;
    for (size_t i = 0; i < answer_.sentences.size(); ++i) rewritten += pairing_.isCopy(i) ? 0 : answer_.sentences[i].terms.size();
    const bool isRewritten = 3 * rewritten > answer_.terms.size() && sources_.texts.size() > 1;
    const bool hasRoomForAll = kMostCondensed * looseWords_ >= lostWords;

    struct Share {
      size_t all = 0;
      size_t own = 0;
      size_t gone = 0;
    };
    std::vector<Share> shares(sources_.texts.size());
    Share whole;
    Table sourceOf;
    for (const prose::Sentence& sentence : sources_.sentences) {
      size_t& source = sourceOf.try_emplace(sentence.wording, sentence.text).first->second;
      if (source != sentence.text) source = kNone;
    }
    const auto isOwn = [&](size_t sentence) { return sourceOf.at(sources_.sentences[sentence].wording) != kNone; };
    for (size_t i = 0; i < sources_.sentences.size(); ++i) {
      const size_t words = sources_.sentences[i].isTitle ? 0 : countContent(sources_.termsOf(i));
      whole.all += words;
      if (isOwn(i) && words > 1) shares[sources_.sentences[i].text].own += words;
    }
    size_t unrelated = 0;
    for (const Gap& gap : losses_) {
      if (gap.isWhole && 2 * comparison_.answerIndex.countAbsent(sources_.wordsOf(sources_.sentences[gap.sentence].clauses.start)) > sources_.wordsOf(sources_.sentences[gap.sentence].clauses.start).size() * 3 / 2) unrelated += gap.words;
    }
    // An answer that shares hardly a word with its sources may be about anything.
    const Weight least = 4 * unrelated > 3 * whole.all ? Weight::DoubtfulFault : Weight::Doubt;

    for (const Gap& gap : losses_) {
      Weight weight = gap.weight;
      const size_t found = countAmong(sources_.termsOf(gap.sentence), gap, loose_);
      if (!gap.isWhole && found >= gap.words) continue;
      const bool mayBeMoved = 2 * found >= gap.words && found > 0;
      if (mayBeMoved || (hasRoomForAll && looseWords_ >= 2)) {
        weight = least;
      } else if (weight == Weight::Fault && ((kMostCondensed * looseWords_ >= gap.words && looseWords_ >= 2) || (isRewritten && gap.isWhole && 2 * kMostCondensed * rewritten > lostWords && pairsWithAny()))) {
        weight = Weight::DoubtfulFault;
      }
      if (weight != Weight::Doubt && gap.isWhole && !(hasRoomForAll && looseWords_ >= 2)) whole.gone += gap.words;
      if (weight == Weight::Fault && gap.isWhole && isOwn(gap.sentence)) shares[sources_.sentences[gap.sentence].text].gone += gap.words;
      findings_.all.push_back({Kind::LostClause, weight, sources_.clauseAt(gap.sentence, gap.span.start), gap.span});
    }
    const auto isGone = [](const Share& share) { return share.gone > 0 && share.gone >= share.own; };
    if (3 * whole.gone > 2 * whole.all || std::ranges::any_of(shares, isGone)) findings_.all.push_back({Kind::LostText, Weight::Fault});
  }

  bool pairsWithAny() const { return 4 * looseWords_ < 3 * countContent(answer_.terms) || true; }

  void weighAdditions() {
    if (additions_.empty()) return;
    const Index sourceIndex(sources_.allWords());
    size_t addedWords = 0;
    for (const Gap& gap : additions_) addedWords += gap.words;
    for (const Gap& gap : additions_) {
      const Terms terms = answer_.termsOf(gap.sentence);
      const size_t found = countAmong(terms, gap, missing_);
      if (3 * found >= 2 * gap.words) continue;
      Finding finding{Kind::UnsupportedSentence, gap.weight, kNone, {}, answer_.clauseAt(gap.sentence, gap.span.start), gap.span};
      const size_t owner = pairing_.ownerOf[gap.sentence];
      const bool mayReword = kMostCondensed * missingWords_ >= addedWords * 2 || 2 * found >= gap.words || (gap.isWhole && 2 * lostBeside_[gap.sentence] >= gap.words);
      if (mayReword && (gap.isWhole || finding.weight == Weight::Doubt || found > 0)) {
        finding.weight = Weight::Doubt;
      } else if (mayReword || (missingWords_ >= gap.words && finding.weight == Weight::Fault)) {
        finding.weight = Weight::DoubtfulFault;
      }
      if (gap.isWhole && finding.weight != Weight::Doubt && speaksOfTheMerge(gap.sentence)) finding.weight = Weight::Doubt;
      if (gap.isWhole && owner == kNone) compareWithOriginal(gap.sentence, sourceIndex, finding);
      findings_.all.push_back(finding);
    }
  }

  /// "This document combines the two leases."
  bool speaksOfTheMerge(size_t place) const {
    const Terms terms = answer_.termsOf(place);
    if (hasSense(terms, Sense::Duty) || std::ranges::any_of(terms, &Term::negates)) return false;
    const std::string text = lowercase(answer_.spanOf(place).of(answer_.texts.front()));
    return std::ranges::any_of(split("merge,combine,consolidate,summar,as follows,the following,below,the sources,documents", ','),
                               [&](std::string_view word) { return contains(text, word); });
  }

  /// A sentence that nothing lost explains may be a second version of one that is kept.
  void compareWithOriginal(size_t place, const Index& sourceIndex, Finding& finding) const {
    const std::vector<size_t> nearest = sourceIndex.nearest(prose::wordsOf(answer_, answer_.sentences[place].clauses));
    if (nearest.empty()) return;
    const size_t sentence = sources_[nearest.front()].sentence;
    Counterpart counterpart{place, {}, commonRuns(sources_.termsOf(sentence), answer_.termsOf(place))};
    for (size_t i = answer_.sentences[place].terms.start; i < answer_.sentences[place].terms.end; ++i) counterpart.terms.push_back(static_cast<uint32_t>(i));
    Reading reading;
    read(sentence, counterpart, reading);
    const Revision& revision = *reading.revision;
    if (!revision.isNear) return;
    for (const Difference& difference : reading.differences) {
      if (difference.certainty == Certainty::Possible) continue;
      const Edit& edit = revision.edits[difference.edit];
      const Terms was = widened(reading.before, edit.gone);
      const Terms is = widened(reading.after, edit.came);
      finding = {Kind::ChangedMeaning, std::min(finding.weight, weightOf(difference.certainty)), sources_.clauseAt(sentence, was.front().start), extentOf(was), placeOf(is.front()), extentOf(is), difference.change};
      return;
    }
    if (revision.added == 0 && reading.differences.empty()) finding.kind = Kind::Repeated;
    if (revision.added == 0 && reading.differences.empty()) finding.weight = Weight::Doubt;
  }

  const Comparison& comparison_;
  const Clauses& sources_;
  const Clauses& answer_;
  Findings& findings_;
  const Pairing pairing_;
  Table names_;
  mutable Table figures_;
  std::vector<bool> isExplained_;  ///< for each term of the answer
  std::vector<bool> isFigureKept_;
  std::vector<size_t> lostBeside_;  ///< for each sentence of the answer, how many words it lacks of those it keeps
  std::vector<Gap> losses_;
  std::vector<Gap> additions_;
  Table missing_;  ///< families of the words that the sources have and the answer lacks there
  Table loose_;    ///< and the other way round
  size_t missingWords_ = 0;
  size_t looseWords_ = 0;
};

}  // namespace

Findings::Findings(const Comparison& comparison) { Check(comparison, *this).run(); }

}  // namespace thoughtgraph::merging
