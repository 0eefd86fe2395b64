#include <algorithm>
#include <string>
#include <utility>

#include "../../../core/text.h"
#include "../../../text/letters.h"
#include "../../../text/prose/hash.h"
#include "decisions.h"
#include "layout.h"
#include "wording.h"

namespace thoughtgraph::merging::review {
namespace {

bool overlap(Span a, Span b) { return a.start < b.end && b.start < a.end; }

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
    findParties();
    const SpanSet winners = passagesThat(false);
    const SpanSet losers = passagesThat(true);
    removePassages(winners, losers);
    writeWinners();
    cutLosers();
    putBackWinners();
    record(winners, losers, by);
    for (Entry& entry : draft_.lost) markRestored(entry, winners);
    draft_.markRead(winners);
    draft_.markRead(losers);
  }

 private:
  struct Settled {
    size_t conflict;
    size_t keep;
    std::vector<bool> loses;  ///< for each version
  };

  /// A passage of the sources that wins or loses in a conflict.
  struct Party {
    Entry entry;
    size_t conflict;
    bool loses;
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
                                                       : wordsKeyOf(version) == wordsKeyOf(chosen);
      settled.loses.push_back(!agrees);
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
    if (place && !chosen.fields.has("wording") && !hasAlternatives && isMarker(marker))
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

  prose::Hash wordsKeyOf(const Entry& entry) const {
    const std::string_view words = draft_.sources.textOf(entry.passage);
    return prose::hashOf(normalisedText(words.substr(labelSizeOf(words))));
  }

  /// The versions, and the passages that share their fate: those that say the same in the same paragraph, and all that
  /// a paragraph stands for if it is nothing but one version.
  void findParties() {
    constexpr prose::Hash kAnyWords = 0;
    prose::Table versionFor;  // by paragraph and words
    prose::Table seen;
    const auto keyOf = [](const Paragraph& paragraph, prose::Hash words) {
      return prose::mixed(words, paragraph.entry.place.value_or(Span()).start);
    };
    for (const Settled& settled : settled_) {
      for (size_t i = 0; i < settled.loses.size(); ++i) {
        const Entry& version = versionsOf(settled)[i];
        const std::optional<Span> place = version.place ? version.place : placeOf(settled);
        if (const Paragraph* paragraph = place ? draft_.paragraphAt(place->start) : nullptr) {
          versionFor.emplace(keyOf(*paragraph, wordsKeyOf(version)), parties_.size());
          const bool isShared = settled.loses[i] && version.place == versionsOf(settled)[settled.keep].place;
          if (version.place == paragraph->entry.place && !isShared)
            versionFor.emplace(keyOf(*paragraph, kAnyWords), parties_.size());
        }
        seen.emplace(version.passage.start, 0);
        parties_.push_back({version, settled.conflict, settled.loses[i]});
      }
    }
    const auto consider = [&](const Entry& entry, const Paragraph& paragraph) {
      auto version = versionFor.find(keyOf(paragraph, wordsKeyOf(entry)));
      if (version == versionFor.end()) version = versionFor.find(keyOf(paragraph, kAnyWords));
      if (version == versionFor.end() || !seen.emplace(entry.passage.start, 0).second) return;
      parties_.push_back({entry, parties_[version->second].conflict, parties_[version->second].loses});
    };
    for (const Paragraph& paragraph : draft_.paragraphs) {
      for (const Entry& entry : paragraph.passages) consider(entry, paragraph);
    }
    for (const Entry& entry : draft_.dropped) {
      if (const Paragraph* paragraph = entry.place ? draft_.paragraphAt(entry.place->start) : nullptr)
        consider(entry, *paragraph);
    }
  }

  SpanSet passagesThat(bool lose) const {
    std::vector<Span> passages;
    for (const Party& party : parties_) {
      if (party.loses == lose) passages.push_back(party.entry.passage);
    }
    return SpanSet(std::move(passages));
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

  void record(const SpanSet& winners, const SpanSet& losers, std::string_view by) {
    for (const Settled& settled : settled_) {
      Entry& conflict = draft_.conflicts[settled.conflict];
      conflict.fields = conflict.fields.with({{"chosen", settled.keep}});
      Paragraph* paragraph = conflict.place ? draft_.paragraphAt(conflict.place->start) : nullptr;
      // With no passages to go by, the sources are known only of a paragraph that is nothing but the conflict.
      if (paragraph && !draft_.hasPassages && paragraph->entry.place == conflict.place) paragraph->sources.clear();
    }
    std::vector<Span> spans;
    for (Entry& entry : draft_.dropped) {
      spans.push_back(entry.passage);
      if (winners.hasMostOf(entry.passage)) {
        if (entry.fields["reason"] != "same" && entry.fields["reason"] != "covered") markRestored(entry, winners);
      } else if (losers.hasMostOf(entry.passage) && entry.fields["reason"] != "outranked") {
        entry.fields = entry.fields.with({{"reason", "outranked"}, {"by", by}});
      }
    }
    const SpanSet listed(std::exchange(spans, {}));
    for (const Paragraph& paragraph : draft_.paragraphs) {
      for (const Entry& entry : paragraph.passages) spans.push_back(entry.passage);
    }
    const SpanSet drawnOn(std::move(spans));

    for (const auto& [entry, conflict, loses] : parties_) {
      const std::optional<Span> place = draft_.conflicts[conflict].place;
      Paragraph* paragraph = place ? draft_.paragraphAt(place->start) : nullptr;
      Value fields = draft_.sources.write(entry.passage);
      if (entry.fields.has("page")) fields = fields.with({{"page", entry.fields["page"]}});
      if (!loses && paragraph) {
        paragraph->sources.push_back(draft_.sources.sourceOf(entry.passage));
        if (!drawnOn.hasMostOf(entry.passage)) paragraph->passages.push_back({fields, {}, entry.passage});
      } else if (loses && !listed.hasMostOf(entry.passage) && !winners.hasMostOf(entry.passage)) {
        fields = fields.with({{"text", draft_.sources.textOf(entry.passage)}, {"reason", "outranked"}, {"by", by}});
        draft_.dropped.push_back({fields, place, entry.passage});
      }
    }
  }

  Draft& draft_;
  std::vector<Settled> settled_;
  std::vector<Party> parties_;
};

}  // namespace

void settle(Draft& draft, const Choices& choices, std::string_view by) { Settlement(draft, choices).run(by); }

}  // namespace thoughtgraph::merging::review
