#include "grounding.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../text/quotes.h"
#include "records.h"
#include "support.h"

namespace thoughtgraph::extraction {
namespace {

using Spans = std::vector<Span>;

size_t distanceBetween(Span a, Span b) {
  return overlap(a, b) ? 0 : 1 + std::max(a.start, b.start) - std::min(a.end, b.end);
}

/// `places` must not be empty.
Span nearestTo(Span target, const Spans& places) {
  return *std::ranges::min_element(places, {}, [&](Span place) { return distanceBetween(place, target); });
}

Spans stretchesOf(const Shown& shown) {
  Spans stretches{shown.part};
  stretches.insert(stretches.end(), shown.lead.begin(), shown.lead.end());
  return stretches;
}

class Grounding {
 public:
  Grounding(const Form& form, const Shown& shown)
      : form_(form), text_(shown.text), stretches_(stretchesOf(shown)), checker_(shown.text, stretches_) {
    for (const Span& stretch : stretches_) finders_.emplace_back(stretch.of(shown.text));
  }

  Things all(const std::vector<ClaimedThing>& claimed) {
    for (const ClaimedThing& thing : claimed) {
      for (const Claim& claim : thing.claims) ++uses_[quoteOf(claim)];
    }
    for (const ClaimedThing& each : claimed) anchors_.push_back(form_.each.empty() ? std::nullopt : anchorOf(each));
    Things things;
    std::unordered_map<std::string, Spans> seen;
    for (size_t i = 0; i < claimed.size(); ++i) {
      const std::optional<Span> anchor = anchors_[i];
      // The reading of an earlier part has it.
      if (anchor && !overlap(*anchor, stretches_.front())) continue;
      Thing thing = checked(claimed[i], anchor);
      if (!form_.each.empty() && !anchor && thing.faults.empty()) continue;
      Spans& like = seen[toJson(toValue({{std::nullopt, thing.findings, thing.faults}}, form_))];
      if (std::ranges::any_of(like, [&](Span other) { return !anchor || overlap(*anchor, other); })) continue;
      like.push_back(anchor.value_or(Span()));
      things.push_back(std::move(thing));
    }
    return things;
  }

 private:
  /// In the part, or else in what leads up to it.
  const Spans& placesOf(const std::string& quote) {
    const auto [entry, isNew] = places_.try_emplace(quote);
    for (size_t i = 0; isNew && i < finders_.size() && entry->second.empty(); ++i) {
      for (const QuoteMatch& match : finders_[i].findAll(quote))
        entry->second.push_back({stretches_[i].start + match.span.start, stretches_[i].start + match.span.end});
    }
    return entry->second;
  }

  /// A text that comes without a quote is its own. A bare number could be found anywhere.
  std::string quoteOf(const Claim& claim) const {
    const bool isOwnQuote = trim(claim.quote).empty() && form_.fields[claim.field].kind == FormField::Kind::Text;
    return isOwnQuote ? claim.value.text() : claim.quote;
  }

  std::optional<Span> anchorOf(const ClaimedThing& thing) {
    const Spans* places = &placesOf(thing.quote);
    std::optional<Span> unique;
    for (const bool isOwn : {true, false}) {
      for (const Claim& claim : thing.claims) {
        const std::string quote = quoteOf(claim);
        const Spans& itsPlaces = placesOf(quote);
        if ((uses_[quote] == 1) != isOwn || itsPlaces.empty()) continue;
        if (isOwn && !unique && itsPlaces.size() == 1) unique = itsPlaces.front();
        const bool isInPart = overlap(itsPlaces.front(), stretches_.front());
        if (isInPart && (places->empty() || (isOwn && !overlap(places->front(), stretches_.front()))))
          places = &itsPlaces;
      }
    }
    if (places->empty()) return std::nullopt;
    last_ = unique ? nearestTo(*unique, *places) : nextUnused(*places);
    taken_.insert(last_.start);
    return last_;
  }

  /// Things come in the order of the text, and like ones take the like passages in turn.
  Span nextUnused(const Spans& places) const {
    for (const size_t from : {last_.start, size_t{0}}) {
      for (const Span& place : places) {
        if (place.start >= from && !taken_.contains(place.start)) return place;
      }
    }
    return nearestTo(last_, places);
  }

  Thing checked(const ClaimedThing& claimed, std::optional<Span> anchor) {
    Thing thing{anchor};
    const bool isStray = !form_.each.empty() && !anchor;
    if (isStray && claimed.claims.empty() && !trim(claimed.quote).empty())
      thing.faults.push_back({std::nullopt, Fault::Kind::NotFound, kNotFound, {}, claimed.quote});
    for (const Claim& claim : claimed.claims) {
      if (isStray) {
        thing.faults.push_back({claim.field, Fault::Kind::NotFound, kNotFound, claim.value, claim.quote});
      } else {
        add(claim, thing);
      }
    }
    for (const size_t field : claimed.missing) {
      if (!isStray) thing.faults.push_back({field, Fault::Kind::Missing, "the reply has no entry for it"});
    }
    return thing;
  }

  /// Whether the quote lies in the record of another thing. One that several things share may be a merged cell.
  bool isAnothers(const Claim& claim, Span quote, Span anchor) {
    const Span row = recordAt(quote, text_, stretches_.front());
    if (row.size() == 0 || overlap(row, anchor) || uses_[quoteOf(claim)] > 1) return false;
    return std::ranges::any_of(anchors_, [&](std::optional<Span> other) { return other && overlap(*other, row); });
  }

  void add(const Claim& claim, Thing& thing) {
    const auto reject = [&](Fault::Kind kind, std::string reason) {
      thing.faults.push_back({claim.field, kind, std::move(reason), claim.value, claim.quote});
    };
    const Spans& places = placesOf(quoteOf(claim));
    const bool hasQuote = !trim(claim.quote).empty();
    if (claim.value.isNull()) {
      if (!places.empty()) reject(Fault::Kind::Missing, "it has a quote and no value. Give both, or only null");
      return;
    }
    std::optional<Span> quote = hasQuote ? std::nullopt : thing.anchor;
    if (!places.empty()) quote = thing.anchor ? nearestTo(*thing.anchor, places) : places.front();
    if (!quote && hasQuote && contains(stretches_.front().of(text_), trim(claim.quote)))
      return reject(Fault::Kind::Unsupported, "the quote starts or ends within a word or a figure, so quote more");
    // The value may be right though its quote is not, so the model cannot simply take it back.
    const bool isText = form_.fields[claim.field].kind == FormField::Kind::Text;
    if (!quote && isText && !placesOf(claim.value.text()).empty()) return reject(Fault::Kind::Unsupported, kNotFound);
    if (!quote) return reject(Fault::Kind::NotFound, hasQuote ? kNotFound : "it has no quote");
    if (thing.anchor && isAnothers(claim, *quote, *thing.anchor))
      return reject(Fault::Kind::Unsupported, "the quote is from the row of another " + form_.each);
    Support support = checker_.check(form_.fields[claim.field], claim.value, *quote);
    if (support.value.isNull()) return reject(Fault::Kind::Unsupported, std::move(support.fault));
    thing.findings.push_back({claim.field, support.value, *quote});
  }

  static constexpr const char* kNotFound = "the quote is not in the document";

  const Form& form_;
  std::string_view text_;
  /// The part, and then its lead.
  Spans stretches_;
  std::vector<QuoteFinder> finders_;
  ValueChecker checker_;
  std::unordered_map<std::string, Spans> places_;
  /// How many claims of the reply have each quote. One that several things share does not tell where any of them is.
  std::unordered_map<std::string, size_t> uses_;
  /// For each claimed thing, the passage that names it.
  std::vector<std::optional<Span>> anchors_;
  std::unordered_set<size_t> taken_;
  Span last_;
};

}  // namespace

Things grounded(const std::vector<ClaimedThing>& claimed, const Form& form, const Shown& shown) {
  return Grounding(form, shown).all(claimed);
}

}  // namespace thoughtgraph::extraction
