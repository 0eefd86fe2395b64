#include "losses.h"

#include <algorithm>
#include <vector>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

using prose::mixed;
using prose::sharedBy;
using prose::valueOf;
using prose::wordsOf;

std::vector<size_t> unsupportedFigures(const Comparison& comparison) {
  constexpr uint64_t kAnyUnit = UINT32_MAX;
  Table known;
  const auto add = [&](Hash value, uint64_t unit) {
    known.emplace(mixed(value, unit), 0);
    known.emplace(mixed(value, kAnyUnit), 0);
  };
  for (const Figure& figure : comparison.sources.figures) {
    add(figure.value, figure.unit);
    if (figure.other != 0) add(figure.other, figure.isDate ? figure.unit : 0);
    if (!figure.isDate || figure.unit == 0) continue;
    // A date vouches for its year and its month.
    add(valueOf(figure.unit), 0);
    add(valueOf(figure.month, 0), figure.unit);
  }
  const auto has = [&](Hash value, uint64_t unit) { return known.contains(mixed(value, unit)); };
  std::vector<size_t> unsupported;
  for (size_t i = 0; i < comparison.answer.figures.size(); ++i) {
    const Figure& figure = comparison.answer.figures[i];
    const auto isKnown = [&](Hash value) {
      if (figure.unit == 0) return has(value, kAnyUnit);
      return has(value, figure.unit) || (has(value, 0) && (!figure.isDate || has(valueOf(figure.unit), kAnyUnit)));
    };
    if (!figure.isLoose && !figure.mayBeCitation && !isKnown(figure.value) && !isKnown(figure.other))
      unsupported.push_back(i);
  }
  return unsupported;
}

/// Runs of capitalised words with one that the answer lacks and that no source writes in lower case.
void addLostNames(const Comparison& comparison, std::vector<Loss>& lost) {
  const Clauses& sources = comparison.sources;
  Table reported;
  for (size_t clause = 0; clause < sources.size(); ++clause) {
    const Span names = sources[clause].names;
    for (size_t i = names.start; i < names.end;) {
      Span span = sources.names[i].span;
      Hash name = sources[clause].text;
      const std::string_view text = sources.texts[sources[clause].text];
      const auto goesOn = [&](size_t start) {
        return start <= span.end + 1 || Span{span.end, start}.of(text) == " of ";
      };
      bool isLost = false;
      bool hasCommonWord = false;
      for (; i < names.end && goesOn(sources.names[i].span.start); ++i) {
        const uint32_t stem = sources.names[i].stem;
        span.end = sources.names[i].span.end;
        name = mixed(name, stem);
        hasCommonWord |= sources.commonWords.contains(stem);
        isLost |= sources.names[i].span.size() > 1 && !sources.commonWords.contains(stem) &&
                  !comparison.answerIndex.has(stem) && !comparison.answer.commonWords.contains(stem);
      }
      // "Governing Law:", "[Effective Date]".
      const bool isLabel = hasCommonWord && span.end < text.size() && contains(":]", text[span.end]);
      if (isLost && !isLabel && reported.emplace(name, 0).second) lost.push_back({Loss::Kind::Name, clause, span});
    }
  }
}

/// The clause of the answer that has half of this one's words, with the help of one neighbour if it was split.
size_t placeOf(const Comparison& comparison, size_t clause) {
  const auto copy = comparison.firstInAnswer.find(comparison.sources[clause].signature);
  if (copy != comparison.firstInAnswer.end()) return copy->second;
  const Clauses& answer = comparison.answer;
  const Words words = comparison.sources.wordsOf(clause);
  // Words that recur all through a document, such as "party", must not hide that the rest are nowhere in the answer.
  const size_t absent = comparison.answerIndex.countAbsent(words);
  const bool isStrange = absent >= 5 && 5 * absent >= 2 * words.size();
  for (const size_t place : comparison.answerIndex.nearest(isStrange ? Words() : words)) {
    size_t shared = sharedBy(words, answer.wordsOf(place));
    for (const size_t other : {place - 1, place + 1}) {
      // A copy of another clause is no half of this one.
      if (other >= answer.size() || comparison.firstInSources.contains(answer[other].signature)) continue;
      shared = std::max(shared, sharedBy(words, wordsOf(answer, {std::min(place, other), std::max(place, other) + 1})));
    }
    if (2 * shared >= words.size()) return place;
  }
  // Beside its figure, fewer words will do.
  for (size_t i = comparison.sources[clause].figures.start; i < comparison.sources[clause].figures.end; ++i) {
    if (comparison.keptAs[i] == kNone) continue;
    const size_t place = answer.figures[comparison.keptAs[i]].clause;
    if (words.size() <= 3 + (4 * sharedBy(words, answer.wordsOf(place)))) return place;
  }
  return kNone;
}

/// How many words and figures a clause has. A lone word counts for nothing, as does a heading: a merge may choose its
/// own.
size_t substanceOf(const Clauses& clauses, size_t clause) {
  const std::string_view text = clauses.textOf(clause);
  const size_t words = clauses.wordsOf(clause).size();
  const bool isHeading =
      text.starts_with('#') || (text.ends_with(':') && words <= 4) ||
      (!clauses[clause].endsSentence && std::ranges::none_of(text, isLower) && std::ranges::any_of(text, isUpper));
  const size_t figures = clauses[clause].figures.size();
  return isHeading || (words < 2 && figures == 0) ? 0 : words + figures;
}

/// Whether all is gone that one source alone says.
bool lacksSource(const Comparison& comparison, const std::vector<size_t>& keptAs) {
  const Clauses& sources = comparison.sources;
  const Clauses& answer = comparison.answer;
  // By signature, the one source that has it, or kNone.
  Table owners;
  for (size_t i = 0; i < sources.size(); ++i) {
    size_t& owner = owners.emplace(sources[i].signature, sources[i].text).first->second;
    if (owner != sources[i].text) owner = kNone;
  }
  struct Share {
    size_t all = 0;
    size_t own = 0;
    size_t gone = 0;
  };
  std::vector<Share> shares(sources.texts.size());
  std::vector<bool> isTraced(answer.size());
  for (size_t i = 0; i < sources.size(); ++i) {
    const auto isShared = [&](Hash signature) {
      const auto owner = owners.find(signature);
      return owner != owners.end() && owner->second != sources[i].text;
    };
    const bool isKept = keptAs[i] != kNone;
    if (isKept) isTraced[keptAs[i]] = true;
    const size_t size = substanceOf(sources, i);
    Share& share = shares[sources[i].text];
    share.all += size;
    if (isShared(sources[i].signature) || (isKept && isShared(answer[keptAs[i]].signature))) continue;
    share.own += size;
    if (!isKept && sources.wordsOf(i).size() >= 2) share.gone += size;
  }
  // A sentence of the answer that comes from nowhere may be a short source in other words.
  bool mayBeReworded = false;
  for (size_t i = 0; i < answer.size(); ++i) {
    mayBeReworded |=
        !isTraced[i] && answer[i].endsSentence && substanceOf(answer, i) > 0 && !owners.contains(answer[i].signature);
  }
  constexpr size_t kLeastToMiss = 12;
  return std::ranges::any_of(shares, [&](const Share& share) {
    if (share.gone == 0 || share.gone < share.own) return false;
    return share.gone >= kLeastToMiss || (!mayBeReworded && 2 * share.gone >= share.all);
  });
}

}  // namespace

Losses::Losses(const Comparison& comparison) : unsupported(unsupportedFigures(comparison)) {
  const Clauses& sources = comparison.sources;
  for (size_t i = 0; i < sources.figures.size(); ++i) {
    const Figure& figure = sources.figures[i];
    if (comparison.keptAs[i] != kNone || figure.isLoose) continue;
    lost.push_back({figure.isDate ? Loss::Kind::Date : Loss::Kind::Figure, figure.clause, figure.span});
  }
  addLostNames(comparison, lost);

  keptAs.reserve(sources.size());
  size_t all = 0;
  size_t gone = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    keptAs.push_back(placeOf(comparison, i));
    const size_t size = substanceOf(sources, i);
    all += size;
    if (size == 0 || sources.wordsOf(i).size() < 2 || keptAs.back() != kNone) continue;
    gone += size;
    lost.push_back({Loss::Kind::Clause, i, sources[i].span});
  }
  lostMostText = 3 * gone > 2 * all || lacksSource(comparison, keptAs);
}

double Losses::weight() const {
  const auto figures = static_cast<size_t>(std::ranges::count_if(lost, &Loss::isFigure));
  const auto doubts = static_cast<double>(lost.size() - figures);
  // The doubts together never outweigh one sure fault.
  return static_cast<double>(figures + unsupported.size() + (lostMostText ? 1 : 0)) + (doubts / (doubts + 100));
}

}  // namespace thoughtgraph::merging
