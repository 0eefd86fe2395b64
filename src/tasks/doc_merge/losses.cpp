#include "losses.h"

#include <algorithm>
#include <numeric>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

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
    if (!figure.isLoose && !figure.isTally && !isKnown(figure.value) && !isKnown(figure.other))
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

}  // namespace

Losses::Losses(const Comparison& comparison) : unsupported(unsupportedFigures(comparison)) {
  const Clauses& sources = comparison.sources;
  for (size_t i = 0; i < sources.figures.size(); ++i) {
    const Figure& figure = sources.figures[i];
    if (comparison.keptAs[i] != kNone || figure.isLoose) continue;
    lost.push_back({figure.isDate ? Loss::Kind::Date : Loss::Kind::Figure, figure.clause, figure.span});
  }
  addLostNames(comparison, lost);

  // By source, how many words and figures it has, and how many of them are in lost clauses.
  std::vector<size_t> all(sources.texts.size());
  std::vector<size_t> gone(all.size());
  for (size_t i = 0; i < sources.size(); ++i) {
    keptAs.push_back(placeOf(comparison, i));
    const std::string_view text = sources.textOf(i);
    const size_t words = sources.wordsOf(i).size();
    // A merge is free to choose its own headings.
    const bool isHeading =
        text.starts_with('#') || (text.ends_with(':') && words <= 4) ||
        (!sources[i].endsSentence && std::ranges::none_of(text, isLower) && std::ranges::any_of(text, isUpper));
    if (isHeading) continue;
    const size_t size = words + sources[i].figures.size();
    if (words >= 2 || size > words) all[sources[i].text] += size;
    if (words < 2 || keptAs.back() != kNone) continue;
    gone[sources[i].text] += size;
    lost.push_back({Loss::Kind::Clause, i, sources[i].span});
  }
  constexpr size_t kLeastToMiss = 12;
  isGutted =
      3 * std::accumulate(gone.begin(), gone.end(), size_t{0}) > 2 * std::accumulate(all.begin(), all.end(), size_t{0});
  for (size_t i = 0; i < all.size(); ++i) isGutted |= gone[i] == all[i] && gone[i] >= kLeastToMiss;
}

double Losses::weight() const {
  const auto figures = static_cast<size_t>(std::ranges::count_if(lost, &Loss::isFigure));
  const auto doubts = static_cast<double>(lost.size() - figures);
  // The doubts together never outweigh one sure fault.
  return static_cast<double>(figures + unsupported.size() + (isGutted ? 1 : 0)) + (doubts / (doubts + 100));
}

}  // namespace thoughtgraph::merging
