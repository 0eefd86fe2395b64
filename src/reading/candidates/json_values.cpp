#include "json_values.h"

#include "../choose/cues.h"
#include "../clean/scan.h"
#include "loose_json.h"

namespace thoughtgraph::reading {
namespace {

/// Of a wrapper's members that have the shape, the one whose key speaks best for it.
std::optional<Value> unwrapped(const Value& value, const Shape& shape, Repairs& repairs, size_t depth = 0) {
  constexpr size_t kDeepestWrapper = 4;
  Repairs tried = repairs;
  if (auto shaped = shape(value, tried)) {
    repairs = tried;
    return shaped;
  }
  if (depth == kDeepestWrapper) return std::nullopt;
  if (trim(value.text()).starts_with('{')) {
    const CleanText clean(trim(value.text()));
    const auto inner = LooseJson(clean).readAt(0);
    return inner && inner->ending == Ending::Complete ? unwrapped(inner->value, shape, repairs, depth + 1)
                                                      : std::nullopt;
  }
  std::optional<Value> best;
  Label bestLabel = Label::None;
  const Repairs before = repairs;
  const auto consider = [&](std::string_view key, const Value& inner) {
    const Label label = labelOf(Words(key.substr(0, 80)));
    if (label == Label::Input || label == Label::Piece || (best && label <= std::max(bestLabel, Label::Draft))) return;
    tried = before;
    tried.add(Repair::Wrapper);
    if (auto shaped = unwrapped(inner, shape, tried, depth + 1)) {
      best = std::move(shaped);
      bestLabel = label;
      repairs = tried;
    }
  };
  for (const auto& [key, inner] : value.members()) consider(key, inner);
  if (value.items().size() == 1) consider("", value.items()[0]);
  return best;
}

/// Both in order of place, without those of `looser` that overlap one of `firmer`, and without those of no value.
Candidates interleaved(Candidates firmer, Candidates looser) {
  Candidates all;
  auto next = firmer.begin();
  const auto takeNext = [&] {
    if (!next->value.isNull() || next->ending != Ending::Complete) all.push_back(std::move(*next));
    ++next;
  };
  for (Candidate& candidate : looser) {
    while (next != firmer.end() && next->span.end <= candidate.span.start) takeNext();
    if (next == firmer.end() || candidate.span.end <= next->span.start) all.push_back(std::move(candidate));
  }
  while (next != firmer.end()) takeNext();
  return all;
}

}  // namespace

Candidates jsonValues(const Reply& reply, const Shape& shape, Candidates laidOut, Numerals numerals) {
  const std::string_view text = reply.text();
  LooseJson json(reply.clean(), numerals);
  Candidates found;
  for (size_t at = 0; (at = text.find_first_of("[{", at)) != kNowhere;) {
    auto candidate = json.readAt(at);
    auto shaped = candidate ? unwrapped(candidate->value, shape, candidate->repairs) : std::nullopt;
    const bool isObject = candidate && candidate->value.isObject();
    if (shaped || (isObject && candidate->ending != Ending::Complete)) {
      at = std::max(candidate->span.end, at + 1);
      candidate->value = shaped.value_or(Value());
      found.push_back(std::move(*candidate));
    } else if (isObject) {
      // An object of the wrong shape becomes a null candidate, so that nothing inside it is taken for the answer.
      at = candidate->span.end;
      found.push_back({Value(), candidate->span});
    } else {
      at = json.retryFrom();
    }
  }
  return interleaved(std::move(found), std::move(laidOut));
}

bool isProseInBrackets(const Value& value, const Repairs& repairs) {
  return repairs.has(Repair::BareWord) && value.isArray() &&
         (repairs.has(Repair::Braces) || (value.items().size() == 1 && value.items()[0].isString()));
}

}  // namespace thoughtgraph::reading
