#include "resolution.h"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <utility>

#include "../../core/order.h"
#include "../../core/text.h"
#include "../../text/blocks/lines.h"
#include "../../text/prose/likeness.h"
#include "../../text/prose/meaning.h"
#include "../../text/sentences.h"
#include "alignment/fingerprints.h"

namespace thoughtgraph::merging {
namespace {

using prose::Change;
using Dispute = Resolution::Dispute;

size_t countNumbers(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(split(text, ' '), [](std::string_view word) {
    // The "(30)" of "thirty (30) days" is no further figure.
    return !word.starts_with('(') && std::ranges::any_of(word, isDigit);
  }));
}

class Resolver {
 public:
  Resolver(const Outline& outline, const Sources& sources)
      : outline_(outline), sources_(sources), leaders_(outline.slots.size()), hosts_(leaders_.size()) {
    result_.fates.resize(leaders_.size());
    std::iota(leaders_.begin(), leaders_.end(), size_t{0});
    hosts_ = twins_ = standIns_ = leaders_;
    isUnsure_.resize(leaders_.size());
    for (const Slot& slot : outline.slots) {
      const auto sourceOf = [](const SourceBlock& block) { return block.passage.source; };
      const auto [first, last] = std::ranges::minmax(slot.blocks, {}, sourceOf);
      backers_.push_back({sourceOf(first), sourceOf(last)});
    }
    for (const Pair& pair : outline.pairs) {
      if (pair.isFused) hosts_[pair.second] = pair.first;
    }
  }

  /// Sameness is settled first, so that a conflict with one of two equal passages is a conflict with both. A version
  /// in a conflict is never dropped as covered, or the conflict would go unseen.
  Resolution run(const std::vector<size_t>& pairs, const std::vector<Relation>& relations) {
    for (const size_t i : pairs) {
      if (outline_.pairs[i].isRenumbered || relations[i] == Relation::Same) settleSame(outline_.pairs[i]);
    }
    for (const size_t i : pairs) {
      const Pair& pair = outline_.pairs[i];
      if (relations[i] == Relation::Conflict) dispute(pair, true);
      if (relations[i] != Relation::Unknown || pair.isRenumbered) continue;
      ++result_.undecided;
      doubt(pair);
    }
    for (const size_t i : pairs) {
      const Pair& pair = outline_.pairs[i];
      const bool isFirstKept = relations[i] == Relation::FirstCovers;
      if (isFirstKept || relations[i] == Relation::SecondCovers) settleCovered(pair, isFirstKept);
      if (relations[i] == Relation::Different && (pair.isFused || pair.isRevision)) dispute(pair, false);
      if (relations[i] == Relation::Different && !pair.isRevision &&
          (pair.contradicts || keyOf(body(pair.first)) == keyOf(body(pair.second))))
        result_.fates[pair.second].isInDoubt = true;
    }
    gatherDisputes();
    for (size_t slot = 0; slot < leaders_.size(); ++slot) {
      if (result_.fates[slot].isDropped()) result_.fates[slot].standIn = rootOf(standIns_, slot);
    }
    return std::move(result_);
  }

 private:
  /// Follows a chain of slots to the one that points at itself, and shortens the chain.
  static size_t rootOf(std::vector<size_t>& links, size_t slot) {
    while (links[slot] != slot) slot = links[slot] = links[links[slot]];
    return slot;
  }

  const Slot& slotAt(size_t slot) const { return outline_.slots[slot]; }
  std::string_view body(size_t slot) const { return bodyOf(slotAt(slot), sources_); }
  bool areFused(size_t a, size_t b) const { return hosts_[a] == hosts_[b]; }
  bool headsAny(size_t slot) const { return slotAt(hosts_[slot]).hasChildren; }

  void drop(size_t slot, size_t standIn, const char* reason, const char* by) {
    standIns_[slot] = standIn;
    result_.fates[slot].reason = reason;
    result_.fates[slot].by = by;
  }

  void settleSame(const Pair& pair) {
    size_t kept = rootOf(twins_, pair.first);
    size_t gone = rootOf(twins_, pair.second);
    if (kept == gone) return;
    const bool hasOwnLabelOrPlace =
        slotAt(kept).kind == BlockKind::Clause || slotAt(kept).parent != slotAt(gone).parent;
    const bool followsPrecedence = hasOwnLabelOrPlace || sources_.prefer != Sources::Preference::None;
    if (followsPrecedence && outline_.precedenceOf(gone) < outline_.precedenceOf(kept)) std::swap(kept, gone);
    const auto mayGo = [&] { return pair.isRenumbered ? mayLeaveItsPlace(gone, kept) : mayDrop(gone, kept); };
    if (!pair.contradicts && !mayGo()) std::swap(kept, gone);
    if (pair.contradicts || !mayGo()) return doubt(pair);
    drop(gone, kept, "same", pair.isRenumbered ? "code" : "judge");
    twins_[gone] = kept;
    backers_[kept] = {std::min(backers_[kept].start, backers_[gone].start),
                      std::max(backers_[kept].end, backers_[gone].end)};
  }

  void settleCovered(const Pair& pair, bool isFirstKept) {
    const size_t kept = rootOf(standIns_, isFirstKept ? pair.first : pair.second);
    const size_t gone = rootOf(twins_, isFirstKept ? pair.second : pair.first);
    if (kept == gone || result_.fates[gone].isDropped()) return;
    if (pair.contradicts || result_.fates[gone].dispute != kNone || !mayDrop(gone, kept)) return doubt(pair);
    drop(gone, kept, "covered", "judge");
  }

  /// Both stay. If code sees them contradict, or they are rivals for one place, a marker holds them.
  void doubt(const Pair& pair) {
    if (pair.contradicts || pair.isFused || pair.isRevision) return dispute(pair, false);
    result_.fates[pair.second].isInDoubt = true;
  }

  void dispute(const Pair& pair, bool isSure) {
    const size_t a = rootOf(standIns_, pair.first);
    const size_t b = rootOf(standIns_, pair.second);
    if (a == b) return;
    result_.fates[a].dispute = result_.fates[b].dispute = 0;
    const size_t leader = rootOf(leaders_, a);
    const size_t other = rootOf(leaders_, b);
    leaders_[other] = leader;
    isUnsure_[leader] = isUnsure_[leader] || isUnsure_[other] || !isSure;
  }

  /// Whether code lets a slot be dropped for another. It can overrule the judge.
  bool mayDrop(size_t gone, size_t kept) const {
    // A passage with half as many content words again says more, and is no mere rewording.
    const bool saysMuchMore = 2 * stemsOf(body(gone)).size() > (3 * stemsOf(body(kept)).size()) + 4;
    const auto hasPlus = [&](size_t slot) { return blocks::startsWithPlusSign(textOf(slotAt(slot), sources_)); };
    if (hasPlus(gone) != hasPlus(kept)) return false;
    return !saysMuchMore && mayLeaveItsPlace(gone, kept) && !prose::whatIsLacking(body(kept), body(gone));
  }

  /// Whether the slot leaves nothing behind, and loses nothing that its headings say, if it is given up for another.
  bool mayLeaveItsPlace(size_t slot, size_t other) const {
    if (areFused(slot, other)) return true;
    if (headsAny(slot)) return false;
    const std::vector<size_t> own = ancestorsOf(outline_, slot);
    const std::vector<size_t> theirs = ancestorsOf(outline_, other);
    const auto [ownRest, theirRest] = std::ranges::mismatch(own, theirs);
    const auto hasTitle = [&](const std::vector<size_t>& ancestors) {
      return !ancestors.empty() && slotAt(ancestors[0]).isTitle;
    };
    if (hasTitle(own) && hasTitle(theirs) && own[0] != theirs[0] && nameTwoThings(own[0], theirs[0])) return false;

    std::string there;
    for (auto at = theirRest; at != theirs.end(); ++at) there.append(body(*at)).push_back('\n');
    there += body(other);
    return std::none_of(ownRest, own.end(),
                        [&](size_t above) {
                          // A title or a whole sentence says a thing of its own. A heading or a lead-in is part of what
                          // stands under it.
                          if (slotAt(above).isTitle ||
                              (slotAt(above).kind != BlockKind::Heading && blocks::endsSentence(body(above))))
                            return false;
                          if (isPreamble(above)) return false;
                          const Change lack = prose::whatIsLacking(there, body(above)).value_or(Change::Name);
                          return lack == Change::Figure || lack == Change::Negation || lack == Change::Party ||
                                 lack == Change::Duty;
                        }) &&
           std::none_of(theirRest, theirs.end(), [&](size_t above) {
             return denies(above) && std::none_of(ownRest, own.end(), [&](size_t each) { return denies(each); });
           });
  }

  /// Whether the slot is a heading with a negation: "The tenant must not".
  bool denies(size_t slot) const {
    return slotAt(slot).kind == BlockKind::Heading && !slotAt(slot).isTitle &&
           prose::whatIsLacking("", body(slot)) == Change::Negation;
  }

  /// Whether the slot is a long introductory paragraph: "… and for good consideration, the parties agree as follows:".
  bool isPreamble(size_t slot) const {
    constexpr size_t kLongestLeadIn = 100;
    return slotAt(slot).kind == BlockKind::Paragraph && body(slot).size() > kLongestLeadIn;
  }

  /// Whether two titles name different things: "Order 17" and "Order 18", "Hall A" and "Hall B".
  bool nameTwoThings(size_t a, size_t b) const {
    const std::string_view one = body(a);
    const std::string_view other = body(b);
    if (one.substr(0, one.rfind(' ')) == other.substr(0, other.rfind(' '))) return true;
    return prose::contradictionBetween(one, other).has_value();
  }

  void gatherDisputes() {
    std::vector<size_t> places(leaders_.size(), kNone);
    for (size_t slot = 0; slot < leaders_.size(); ++slot) {
      if (result_.fates[slot].dispute == kNone) continue;
      size_t& place = places[rootOf(leaders_, slot)];
      if (place == kNone) {
        place = result_.disputes.size();
        result_.disputes.emplace_back();
      }
      result_.disputes[result_.fates[slot].dispute = place].slots.push_back(slot);
    }
    for (Dispute& each : result_.disputes) {
      each.host = hostOf(each.slots);
      const bool isSure = !isUnsure_[rootOf(leaders_, each.slots[0])];
      stableSort(each.slots, [&](size_t a, size_t b) { return backers_[a].start < backers_[b].start; });
      if (isSure && sources_.prefer != Sources::Preference::None) applyPreference(each);
    }
  }

  size_t hostOf(const std::vector<size_t>& slots) const {
    const auto parent = std::ranges::find_if(slots, [&](size_t slot) { return headsAny(slot); });
    const size_t host = parent == slots.end() ? slots[0] : *parent;
    const bool isTable = slotAt(host).kind == BlockKind::Row || slotAt(host).kind == BlockKind::TableHeader;
    const size_t cells = isTable ? blocks::cellsOf(body(host)).size() : 0;
    const auto mayJoin = [&](size_t slot) {
      return mayLeaveItsPlace(slot, host) && (!isTable || blocks::cellsOf(body(slot)).size() == cells);
    };
    return std::ranges::all_of(slots, mayJoin) ? host : kNone;
  }

  /// A paragraph that disagrees with another in one sentence may say much else, which must not go with it.
  bool saysOtherThings(size_t slot, size_t winner) const {
    constexpr size_t kUsualTokens = 200;
    const std::string_view text = body(slot);
    const std::vector<Span> sentences = unwrappedSentencesOf(text, kUsualTokens, kNone);
    const std::vector<uint32_t> own = stemsOf(text);
    // "£5 for adults and £2 for children" against "£6 for adults".
    if (sentences.size() == 1 && slotAt(slot).kind != BlockKind::Row)
      return countNumbers(text) > countNumbers(body(winner));
    return sentences.size() > 1 && 2 * prose::sharedBy(own, stemsOf(body(winner))) < own.size();
  }

  void applyPreference(Dispute& each) {
    const auto rankOf = [&](size_t slot) {
      return sources_.prefer == Sources::Preference::First ? backers_[slot].start
                                                           : sources_.size() - backers_[slot].end;
    };
    const size_t winner = *std::ranges::min_element(each.slots, {}, rankOf);
    const auto givesWay = [&](size_t slot) {
      return slot == winner ||
             (rankOf(slot) > rankOf(winner) && mayLeaveItsPlace(slot, winner) && !saysOtherThings(slot, winner));
    };
    if (!std::ranges::all_of(each.slots, givesWay)) return;
    each.winner = winner;
    for (const size_t slot : each.slots) {
      if (slot != winner) drop(slot, winner, "outranked", "prefer");
    }
  }

  const Outline& outline_;
  const Sources& sources_;
  Resolution result_;
  // For each slot, a link towards: the one that leads its dispute, the one whose children it heads, the one that is
  // kept of those that say the same, and the one that stands for it.
  std::vector<size_t> leaders_;
  std::vector<size_t> hosts_;
  std::vector<size_t> twins_;
  std::vector<size_t> standIns_;
  std::vector<bool> isUnsure_;  ///< by leader: no judge that is believed has confirmed all of the dispute
  std::vector<Span> backers_;   ///< the first and the last source that says what the slot does
};

}  // namespace

Resolution resolve(const Outline& outline, const Sources& sources, const std::vector<size_t>& pairs,
                   const std::vector<Relation>& relations) {
  return Resolver(outline, sources).run(pairs, relations);
}

}  // namespace thoughtgraph::merging
