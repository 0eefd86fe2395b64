#include <algorithm>
#include <string>
#include <utility>

#include "../../../core/text.h"
#include "../../../text/letters.h"
#include "decisions.h"
#include "layout.h"

namespace thoughtgraph::merging::review {
namespace {

constexpr std::string_view kMarker = "[conflict:";

bool overlap(Span a, Span b) { return a.start < b.end && b.start < a.end; }

/// The longest alternative of a marker that the version has word for word. A run of the first release has no `wording`.
std::string_view alternativeIn(std::string_view marker, std::string_view version) {
  if (!startsWithIgnoringCase(marker, kMarker)) return {};
  marker.remove_prefix(kMarker.size());
  if (marker.ends_with(']')) marker.remove_suffix(1);
  const std::string words = foldedText(version);
  std::string_view longest;
  for (std::string_view alternative : split(marker, '|')) {
    if (alternative.ends_with('\\')) alternative.remove_suffix(1);
    alternative = trim(alternative);
    if (alternative.size() > longest.size() && contains(words, foldedText(alternative))) longest = alternative;
  }
  return longest;
}

/// A version's words, fit to stand in the place of `old`: under the same label, and as a row only among rows.
std::string fitted(std::string_view words, std::string_view old, bool isInRow) {
  const bool isRow = kindOfLine(words) == LineKind::Row;
  const bool replacesRow = kindOfLine(old) == LineKind::Row;
  if (isRow && replacesRow) return std::string(words);
  std::string text(words.substr(labelSizeOf(words)));
  if (isRow) {
    std::vector<std::string> cells;
    const std::vector<size_t> bars = barsIn(words);
    for (size_t i = 0; i < bars.size(); ++i) {
      const std::string_view cell = trim(Span{bars[i] + 1, i + 1 < bars.size() ? bars[i + 1] : words.size()}.of(words));
      if (!cell.empty()) cells.emplace_back(cell);
    }
    text = join(cells, ", ");
  }
  if (!isInRow) return std::string(old.substr(0, labelSizeOf(old))) + text;
  text = singleLine(text);
  const std::vector<size_t> bars = barsIn(text);
  for (size_t i = bars.size(); i > 0; --i) text.insert(bars[i - 1], 1, '\\');
  return replacesRow ? "| " + text + " |" : text;
}

/// Settles conflicts in three steps, each on the text that the last one left: it writes the chosen versions, cuts out
/// the others, and puts in the chosen ones for which the answer had no place.
class Settlement {
 public:
  Settlement(Draft& draft, const Choices& choices) : draft_(draft) {
    for (size_t i = 0; i < choices.size(); ++i) {
      if (const std::optional<size_t> choice = choices[i]) settled_.push_back({i, *choice, {}});
    }
  }

  void run(std::string_view by) {
    if (settled_.empty()) return;
    const Layout layout(draft_.answer);
    for (Settled& each : settled_) plan(each, layout);
    const SpanSet winners(winners_);
    const SpanSet losers(losers_);
    correctDropped(losers, by);
    removePassages(winners, losers);
    writeWinners();
    cutLosers();
    putBackWinners();
    record(winners, by);
    for (Entry& entry : draft_.lost) markRestored(entry, winners);
    for (Entry& entry : draft_.dropped) {
      if (entry.fields["reason"] != "same") markRestored(entry, winners);
    }
    draft_.markRead(winners);
    draft_.markRead(losers);
  }

 private:
  struct Settled {
    size_t conflict;
    size_t keep;
    std::vector<bool> loses;  ///< for each version
  };

  std::optional<Span>& placeOf(const Settled& settled) { return draft_.conflicts[settled.conflict].place; }
  Entries& versionsOf(const Settled& settled) { return draft_.versions[settled.conflict]; }
  const std::string& wordingOf(const Settled& settled) {
    return versionsOf(settled)[settled.keep].fields["wording"].text();
  }

  /// Makes the conflict's place the stretch where the chosen version is to stand, and gives every version a wording
  /// for that place.
  void plan(Settled& settled, const Layout& layout) {
    Entries& versions = versionsOf(settled);
    const Entry chosen = versions[settled.keep];
    std::optional<Span>& place = placeOf(settled);
    bool standsAlone = chosen.place.has_value();
    for (const Entry& version : versions) {
      const bool agrees = chosen.fields.has("wording") ? version.fields["wording"] == chosen.fields["wording"]
                                                       : normalised(version) == normalised(chosen);
      settled.loses.push_back(!agrees);
      (agrees ? winners_ : losers_).push_back(version.passage);
      if (!agrees && version.place && chosen.place && overlap(*version.place, *chosen.place)) standsAlone = false;
      if (!place) place = version.place;
    }
    if (chosen.place && !chosen.fields.has("wording")) place = chosen.place;
    if (place && (place->size() == 0 || layout.lines.empty())) place.reset();

    const std::string_view marker = place ? place->of(layout.text) : "";
    const auto wordsOf = [&](const Entry& version) { return draft_.sources.textOf(version.passage); };
    const bool hasAlternatives =
        std::ranges::all_of(versions, [&](const Entry& each) { return !alternativeIn(marker, wordsOf(each)).empty(); });
    // A version is a whole sentence, so it cannot stand for a marker within one.
    if (place && !chosen.fields.has("wording") && !hasAlternatives && startsWithIgnoringCase(marker, kMarker))
      place = layout.sentencesAround(*place);
    const std::string_view old = place ? place->of(layout.text) : "";
    const bool isInRow = place && layout.kindOf(layout.lineAt(place->start)) == LineKind::Row;
    for (Entry& version : versions) {
      if (version.fields.has("wording")) continue;
      const std::string_view words = standsAlone && version.place ? version.place->of(layout.text) : wordsOf(version);
      std::string wording(hasAlternatives ? alternativeIn(marker, wordsOf(version)) : words);
      if (place && !hasAlternatives && wording != old) wording = fitted(words, old, isInRow);
      version.fields = version.fields.with({{"wording", std::move(wording)}});
    }
  }

  std::string normalised(const Entry& version) const {
    const std::string_view words = draft_.sources.textOf(version.passage);
    return normalisedText(words.substr(labelSizeOf(words)));
  }

  /// A passage that was dropped for saying what a loser says has now lost with it.
  void correctDropped(const SpanSet& losers, std::string_view by) {
    std::vector<Span> places;
    std::vector<std::string> lostWords;
    for (const Settled& settled : settled_) {
      for (size_t i = 0; i < settled.loses.size(); ++i) {
        const Entry& version = versionsOf(settled)[i];
        if (!settled.loses[i]) continue;
        lostWords.push_back(normalised(version));
        places.push_back(version.place.value_or(placeOf(settled).value_or(Span())));
      }
    }
    std::ranges::sort(lostWords);
    const SpanSet atLosers(std::move(places));
    for (Entry& entry : draft_.dropped) {
      if (entry.fields["reason"] == "outranked") continue;
      const bool isTwin = entry.place && atLosers.overlapWith(*entry.place) > 0 &&
                          std::ranges::binary_search(lostWords, normalised(entry));
      if (isTwin || (entry.place && losers.hasMostOf(entry.passage)))
        entry.fields = entry.fields.with({{"reason", "outranked"}, {"by", by}});
    }
  }

  void removePassages(const SpanSet& winners, const SpanSet& losers) {
    for (Paragraph& paragraph : draft_.paragraphs) {
      const size_t removed = std::erase_if(paragraph.passages, [&](const Entry& entry) {
        return losers.hasMostOf(entry.passage) && !winners.hasMostOf(entry.passage);
      });
      if (removed == 0) continue;
      paragraph.sources.clear();
      for (const Entry& entry : paragraph.passages) paragraph.sources.push_back(draft_.sources.sourceOf(entry.passage));
    }
  }

  void writeWinners() {
    std::vector<size_t> starts;
    starts.reserve(settled_.size());
    for (const Settled& settled : settled_) starts.push_back(placeOf(settled).value_or(Span()).start);
    std::vector<Edit> edits;
    for (const size_t i : ascending(starts)) {
      const std::optional<Span> place = placeOf(settled_[i]);
      const std::string& wording = wordingOf(settled_[i]);
      if (!place) continue;
      if (edits.empty() || place->start >= edits.back().range.end) {
        edits.push_back({*place, wording});
        continue;
      }
      // Two conflicts lay claim to one sentence, and both choices must stand.
      Edit& shared = edits.back();
      shared.range.end = std::max(shared.range.end, place->end);
      if (!shared.text.ends_with(wording)) shared.text += (kindOfLine(wording) == LineKind::Row ? "\n" : " ") + wording;
    }
    std::erase_if(edits, [&](const Edit& edit) { return edit.range.of(draft_.answer) == edit.text; });
    draft_.apply(edits);
  }

  void cutLosers() {
    std::vector<Span> spans;
    spans.reserve(settled_.size());
    for (const Settled& settled : settled_) spans.push_back(placeOf(settled).value_or(Span()));
    const SpanSet kept(std::exchange(spans, {}));
    for (const Settled& settled : settled_) {
      for (size_t i = 0; i < settled.loses.size(); ++i) {
        const std::optional<Span> place = std::exchange(versionsOf(settled)[i].place, std::nullopt);
        if (place && settled.loses[i] && kept.overlapWith(*place) == 0) spans.push_back(*place);
      }
    }
    // Neighbours are cut as one, since together they may be all of a line.
    std::vector<Span> cuts;
    const SpanSet losers(std::exchange(spans, {}));
    for (const Span& span : losers.all()) {
      if (!cuts.empty() && trim(Span{cuts.back().end, span.start}.of(draft_.answer)).empty() &&
          !contains(Span{cuts.back().end, span.start}.of(draft_.answer), "\n\n")) {
        cuts.back().end = span.end;
      } else {
        cuts.push_back(span);
      }
    }
    if (cuts.empty()) return;
    const Layout layout(draft_.answer);
    for (Span& cut : cuts) cut = layout.tidyCut(cut);
    std::vector<Edit> edits;
    const SpanSet tidy(std::move(cuts));
    for (const Span& cut : tidy.all()) edits.push_back({cut, ""});
    // Where the last lines go, so does the gap before them.
    if (!edits.empty() && !layout.lines.empty() && edits.back().range.end >= layout.lines.back().end) {
      const size_t least = edits.size() > 1 ? edits[edits.size() - 2].range.end : 0;
      for (size_t& start = edits.back().range.start; start > least && isSpace(draft_.answer[start - 1]);) --start;
    }
    draft_.apply(edits);
  }

  void putBackWinners() {
    Entries passages;
    for (const Settled& settled : settled_) {
      if (!placeOf(settled)) passages.push_back(versionsOf(settled)[settled.keep]);
    }
    const std::vector<Span> places = putBack(draft_, passages);
    size_t next = 0;
    for (const Settled& settled : settled_) {
      if (!placeOf(settled)) placeOf(settled) = places[next++];
    }
  }

  void record(const SpanSet& winners, std::string_view by) {
    std::vector<Span> spans;
    for (const Entry& entry : draft_.dropped) spans.push_back(entry.passage);
    const SpanSet listed(std::exchange(spans, {}));
    for (const Paragraph& paragraph : draft_.paragraphs) {
      for (const Entry& entry : paragraph.passages) spans.push_back(entry.passage);
    }
    const SpanSet drawnOn(std::move(spans));

    for (const Settled& settled : settled_) {
      Entry& conflict = draft_.conflicts[settled.conflict];
      conflict.fields = conflict.fields.with({{"chosen", settled.keep}});
      Paragraph* paragraph = conflict.place ? draft_.paragraphAt(conflict.place->start) : nullptr;
      // With no passages to go by, the sources are known only of a paragraph that is nothing but the conflict.
      if (paragraph && !draft_.hasPassages && paragraph->entry.place == conflict.place) paragraph->sources.clear();
      for (size_t i = 0; i < settled.loses.size(); ++i) {
        const Entry& version = versionsOf(settled)[i];
        Value fields = draft_.sources.write(version.passage);
        if (version.fields.has("page")) fields = fields.with({{"page", version.fields["page"]}});
        if (!settled.loses[i] && paragraph) {
          paragraph->sources.push_back(draft_.sources.sourceOf(version.passage));
          if (!drawnOn.hasMostOf(version.passage)) paragraph->passages.push_back({fields, {}, version.passage});
        } else if (settled.loses[i] && !listed.hasMostOf(version.passage) && !winners.hasMostOf(version.passage)) {
          fields = fields.with({{"text", draft_.sources.textOf(version.passage)}, {"reason", "outranked"}, {"by", by}});
          draft_.dropped.push_back({fields, conflict.place, version.passage});
        }
      }
    }
  }

  Draft& draft_;
  std::vector<Settled> settled_;
  std::vector<Span> winners_, losers_;  ///< passages of the sources
};

}  // namespace

void settle(Draft& draft, const Choices& choices, std::string_view by) { Settlement(draft, choices).run(by); }

}  // namespace thoughtgraph::merging::review
