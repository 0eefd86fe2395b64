#include <algorithm>

#include "../../core/text.h"
#include "edit_reader.h"

namespace thoughtgraph::prose {
namespace {

bool mayBeInListOfNames(const Term& term) {
  return term.isParty() || (term.isCapitalised && term.sense == Sense::Plain) || term.sense == Sense::Conjunction;
}

/// The same for lists with the same items and conjunctions, in any order.
Hash itemsOf(Terms list) {
  Hash sum = 0;
  Hash item = 0;
  for (size_t i = 0; i < list.size(); ++i) {
    item = mixed(item, list[i].code);
    const bool ends = i + 1 == list.size() || list[i + 1].followsPause || list[i].sense == Sense::Conjunction ||
                      list[i + 1].sense == Sense::Conjunction;
    if (!ends) continue;
    sum += mixed(item, 1);
    item = 0;
  }
  return sum;
}

}  // namespace

Terms namesAround(const Passage& passage, Terms part) {
  constexpr size_t kReach = 24;
  if (!std::ranges::all_of(part, mayBeInListOfNames)) return {};
  const Terms near = around(passage, part, kReach, kReach);
  auto start = static_cast<size_t>(part.data() - near.data());
  size_t end = start + part.size();
  while (start > 0 && mayBeInListOfNames(near[start - 1])) --start;
  while (end < near.size() && mayBeInListOfNames(near[end])) ++end;
  const Terms list = near.first(end).subspan(start);
  const auto conjunction = std::ranges::find(list, Sense::Conjunction, &Term::sense);
  if (conjunction == list.end()) return {};
  // In "Acme pays Bob and Ann pays Zenith", the second name starts a clause.
  const bool mayBeObject = start > 0 && !list.front().followsPause && !list.front().startsSentence;
  const bool mayBeSubject =
      end < near.size() && !near[end].followsPause && !near[end].startsSentence &&
      !contains(" at in on for to from by with of about ", " " + lettersOf(passage, near.subspan(end, 1)) + " ");
  return mayBeObject && mayBeSubject ? Terms() : list;
}

bool EditReader::isReordered(const Edit& edit) const {
  Terms was = namesAround(before_, edit.gone);
  Terms is = namesAround(after_, edit.came);
  if (was.empty() || is.empty()) return false;
  const auto pairsOff = [&](const Term& term) { return term.span().of(before_.text) == "respectively"; };
  if (std::ranges::any_of(before_.terms, pairsOff)) return false;
  if (itemsOf(was) == itemsOf(is)) return true;
  // The first word of "Yesterday Bob and Ann" is no part of a name.
  if (!was.front().startsSentence || was.front().code != is.front().code) return false;
  was = was.subspan(1);
  is = is.subspan(1);
  return itemsOf(was) == itemsOf(is);
}

EditReader::Verdict EditReader::item(const Edit& edit) const {
  if (edit.gone.empty() == edit.came.empty() || isAccounted(edit.came) || otherChangedWords(edit) > 0)
    return std::nullopt;
  // This "and" leads on to what another source says.
  if (edit.isFused) return std::nullopt;
  const bool went = edit.came.empty();
  const Terms terms = went ? edit.gone : edit.came;
  // Longer ones are lost or new clauses.
  const size_t words = edit.lost + edit.added;
  if (words == 0 || words > 2 || words != countContent(terms) || hasSense(terms, Sense::Figure)) return std::nullopt;
  const Term& next = around(went ? before_ : after_, terms, 0, 1).back();
  const bool isJoined = terms.front().sense == Sense::Conjunction || terms.back().sense == Sense::Conjunction;
  // "Staff, competitors and auditors", or a comma further on.
  const bool isAmidList =
      terms.size() == words && (terms.front().followsPause || next.followsPause) &&
      (next.sense == Sense::Conjunction ||
       (next.followsPause && hasSense(around(went ? before_ : after_, {&next, 1}, 0, 3), Sense::Conjunction)));
  if (!isJoined && !isAmidList) return std::nullopt;
  return Difference{Change::Condition, revision_.edits.size() <= 2 ? Certainty::Likely : Certainty::Possible, true};
}

}  // namespace thoughtgraph::prose
