#include "conflicts.h"

#include <algorithm>
#include <utility>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

using prose::dimensionOf;
using prose::highOf;
using prose::likeness;
using prose::lowOf;
using prose::makeSet;
using prose::mixed;
using prose::paired;
using prose::standsFor;
using prose::substitutedIn;
using prose::wordsOf;

/// Whether a figure of `a` is not in `b`, which has one of its kind that is not in `a`.
bool figuresDiffer(const Clauses& sources, Span a, Span b) {
  const auto isIn = [&](const Figure& figure, Span range) {
    bool found = figure.isLoose;
    for (size_t i = range.start; i < range.end; ++i) {
      found = found || standsFor(sources.figures[i], figure) || standsFor(figure, sources.figures[i]);
    }
    return found;
  };
  for (size_t i = a.start; i < a.end; ++i) {
    const Figure& one = sources.figures[i];
    if (isIn(one, b)) continue;
    for (size_t j = b.start; j < b.end; ++j) {
      const Figure& other = sources.figures[j];
      const bool isOneKind =
          one.isDate == other.isDate && (one.isDate || dimensionOf(one.unit) == dimensionOf(other.unit));
      if (isOneKind && !isIn(other, a)) return true;
    }
  }
  return false;
}

bool disagree(const Clauses& sources, size_t a, size_t b) {
  const Words first = sources.wordsOf(a);
  const Words second = sources.wordsOf(b);
  return likeness(first, second) >= 65 && figuresDiffer(sources, sources[a].figures, sources[b].figures) &&
         substitutedIn(sources.sequenceOf(a), sources.sequenceOf(b)).empty() &&
         !(namesSomeoneElse(sources, a, second) && namesSomeoneElse(sources, b, first));
}

std::vector<Span> markersIn(std::string_view text) {
  std::vector<Span> markers;
  for (size_t at = 0; (at = text.find('[', at)) != std::string_view::npos;) {
    const size_t start = at++;
    if (!startsWithIgnoringCase(text.substr(at), "conflict:")) continue;
    // One that is never closed ends with its line.
    for (size_t depth = 1; at < text.size() && depth > 0 && text[at] != '\n'; ++at) {
      if (text[at] == '[') ++depth;
      if (text[at] == ']') --depth;
    }
    markers.push_back({start, at});
  }
  return markers;
}

/// The clauses of the sources that a marker speaks of: by its figures, or else by the words of each version.
std::vector<Conflict> markedConflicts(const Comparison& comparison, const Index& sourceIndex) {
  const std::string_view text = comparison.answer.texts.front();
  std::vector<uint64_t> byPlace;
  for (size_t i = 0; i < comparison.keptAs.size(); ++i) {
    if (comparison.keptAs[i] == kNone) continue;
    byPlace.push_back(
        paired(comparison.answer.figures[comparison.keptAs[i]].span.start, comparison.sources.figures[i].clause));
  }
  makeSet(byPlace);

  std::vector<Conflict> conflicts;
  size_t next = 0;
  for (const Span& marker : markersIn(text)) {
    Conflict conflict{{}, marker, true};
    for (const std::string_view version : split(marker.of(text).substr(std::string_view("[conflict:").size()), '|')) {
      const Span span = spanOf(version, text);
      const size_t before = conflict.versions.size();
      for (; next < byPlace.size() && highOf(byPlace[next]) < span.end; ++next) {
        if (highOf(byPlace[next]) >= span.start)
          conflict.versions.push_back(static_cast<uint32_t>(lowOf(byPlace[next])));
      }
      if (conflict.versions.size() > before) continue;
      const Clauses words({version});
      const std::vector<size_t> nearest = sourceIndex.nearest(wordsOf(words, {0, words.size()}));
      const auto fresh = std::ranges::find_if(
          nearest, [&](size_t clause) { return before == 0 || clause != conflict.versions.back(); });
      if (fresh != nearest.end()) conflict.versions.push_back(static_cast<uint32_t>(*fresh));
    }
    conflict.wordings.resize(conflict.versions.size(), marker);
    conflicts.push_back(std::move(conflict));
  }
  return conflicts;
}

/// The first clause of the answer that keeps a figure of one of the versions, with the next if that keeps another.
std::optional<Span> placeOf(const Comparison& comparison, const Conflict& conflict) {
  std::vector<uint32_t> places;
  for (const uint32_t version : conflict.versions) {
    const Span figures = comparison.sources[version].figures;
    for (size_t i = figures.start; i < figures.end; ++i) {
      if (comparison.keptAs[i] != kNone)
        places.push_back(static_cast<uint32_t>(comparison.answer.figures[comparison.keptAs[i]].clause));
    }
  }
  if (places.empty()) return std::nullopt;
  makeSet(places);
  size_t last = 0;
  while (last + 1 < places.size() && places[last + 1] == places[last] + 1) ++last;
  return Span{comparison.answer[places[0]].span.start, comparison.answer[places[last]].span.end};
}

}  // namespace

std::vector<Conflict> conflictsIn(const Comparison& comparison, const Index& sourceIndex) {
  const Clauses& sources = comparison.sources;
  std::vector<Conflict> conflicts = markedConflicts(comparison, sourceIndex);
  std::vector<size_t> conflictOf(sources.size(), kNone);
  for (size_t i = 0; i < conflicts.size(); ++i) {
    for (const uint32_t version : conflicts[i].versions) conflictOf[version] = i;
  }

  // Words that one source uses with several figures, as in the rows of a table, do not name one fact.
  Table uses;
  const auto usesOf = [&](size_t clause) -> size_t& {
    return uses[mixed(sources[clause].skeleton, sources[clause].text)];
  };
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i].figures.size() > 0) ++usesOf(i);
  }
  for (size_t i = 0, firstOfSource = 0; i < sources.size(); ++i) {
    if (sources[i].text != sources[firstOfSource].text) firstOfSource = i;
    if (sources[i].figures.size() == 0 || usesOf(i) > 1 || sources.textOf(i).starts_with('#')) continue;
    for (const size_t earlier : sourceIndex.nearest(sources.wordsOf(i), firstOfSource)) {
      const bool isTwin = sources[i].signature == sources[earlier].signature;
      if (isTwin ? conflictOf[earlier] == kNone : !disagree(sources, i, earlier) || usesOf(earlier) > 1) continue;
      size_t conflict = std::min(conflictOf[earlier], conflictOf[i]);
      if (conflict == kNone) {
        conflict = conflicts.size();
        conflicts.emplace_back();
      }
      for (const size_t version : {earlier, i}) {
        if (conflictOf[version] == kNone)
          conflicts[conflictOf[version] = conflict].versions.push_back(static_cast<uint32_t>(version));
      }
    }
  }
  for (Conflict& conflict : conflicts) {
    makeSet(conflict.versions);
    if (conflict.isMarked) conflict.wordings.resize(conflict.versions.size(), *conflict.span);
    if (!conflict.isMarked) conflict.span = placeOf(comparison, conflict);
  }
  return conflicts;
}

}  // namespace thoughtgraph::merging
