#include "meaning.h"

#include <algorithm>
#include <array>

#include "../../core/text.h"
#include "likeness.h"

namespace thoughtgraph::prose {

std::string_view nameOf(Change change) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"negation", "duty", "party", "period", "comparison", "condition", "exception", "figure", "name"});
  return kNames[static_cast<size_t>(change)];
}

std::optional<Change> whatIsLacking(std::string_view kept, std::string_view dropped) {
  const Clauses has({kept});
  for (const Figure& wanted : Clauses({dropped}).figures) {
    if (!wanted.isLoose && std::ranges::none_of(has.figures, [&](const Figure& f) { return standsFor(f, wanted); }))
      return Change::Figure;
  }
  if (contains(kept, " not ") != contains(dropped, " not ")) return Change::Negation;
  return std::nullopt;
}

std::optional<Change> contradictionBetween(std::string_view a, std::string_view b) {
  const Clauses one({a});
  const Clauses other({b});
  if (likeness(wordsOf(one, {0, one.size()}), wordsOf(other, {0, other.size()})) < 75) return std::nullopt;
  return whatIsLacking(b, a) ? whatIsLacking(a, b) : std::nullopt;
}

std::optional<std::string> withMeaningChanged(std::string_view sentence, Random&) {
  for (const std::string_view verb : {" shall ", " must ", " will ", " is ", " are ", " was "}) {
    const size_t at = sentence.find(verb);
    if (at != std::string_view::npos && !contains(sentence, " not "))
      return std::string(sentence).insert(at + verb.size(), "not ");
  }
  return std::nullopt;
}

}  // namespace thoughtgraph::prose
