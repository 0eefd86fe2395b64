#include "outline.h"

#include <algorithm>
#include <cmath>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

/// Reads a long array of whole numbers. A Field for each would cost more than the merge.
class NumberReader {
 public:
  explicit NumberReader(Field list) : list_(std::move(list)) {
    if (!list_.value().isArray()) list_.expected("an array");
  }

  bool atEnd() const { return at_ == list_.value().items().size(); }

  /// The next, which must be at least `least` and below `bound`.
  size_t next(size_t bound, size_t least = 0) {
    const double number =
        atEnd() || !list_.value().items()[at_].isNumber() ? -1 : list_.value().items()[at_++].number();
    if (number < static_cast<double>(least) || number >= static_cast<double>(bound) || number != std::trunc(number))
      list_.fail("does not fit the documents");
    return static_cast<size_t>(number);
  }

 private:
  Field list_;
  size_t at_ = 0;
};

constexpr size_t kKinds = static_cast<size_t>(BlockKind::Continuation) + 1;
constexpr size_t kDeepest = 64;

}  // namespace

// A slot is its kind, 1 for a title, its parent + 1 and its count of blocks; then for each block its source, number,
// start, the size of its label and the size of its body. A pair is its two slots and its four flags.
Value toValue(const Outline& outline) {
  Value::Array slots;
  for (const Slot& slot : outline.slots) {
    slots.insert(slots.end(),
                 {static_cast<size_t>(slot.kind), slot.isTitle ? 1 : 0, slot.parent + 1, slot.blocks.size()});
    for (const auto& [passage, bodyStart, number] : slot.blocks) {
      slots.insert(slots.end(), {passage.source, number, passage.span.start, bodyStart - passage.span.start,
                                 passage.span.end - bodyStart});
    }
  }
  Value::Array pairs;
  for (const Pair& pair : outline.pairs) {
    pairs.insert(pairs.end(), {pair.first, pair.second, pair.isFused ? 1 : 0, pair.contradicts ? 1 : 0,
                               pair.isRenumbered ? 1 : 0, pair.isRevision ? 1 : 0});
  }
  return Value::object(
      {{"slots", std::move(slots)}, {"pairs", std::move(pairs)}, {"precedence", Value::arrayOf(outline.precedence)}});
}

Outline outlineFrom(const Field& plan, const Sources& sources) {
  Outline outline;
  std::vector<size_t> depths;
  for (NumberReader numbers(plan["slots"]); !numbers.atEnd();) {
    Slot slot;
    slot.kind = static_cast<BlockKind>(numbers.next(kKinds));
    slot.isTitle = numbers.next(2) == 1;
    slot.parent = numbers.next(outline.slots.size() + 1) - 1;
    depths.push_back(slot.parent == kNone ? 0 : depths[slot.parent] + 1);
    if (depths.back() > kDeepest) plan["slots"].fail("are nested too deeply");
    if (slot.parent != kNone) outline.slots[slot.parent].hasChildren = true;
    slot.blocks.resize(numbers.next(sources.size() + 1, 1));
    for (auto& [passage, bodyStart, number] : slot.blocks) {
      passage.source = numbers.next(sources.size());
      number = numbers.next(kAnyCount);
      const size_t size = sources.text(passage.source).size();
      passage.span.start = numbers.next(size);
      bodyStart = passage.span.start + numbers.next(size - passage.span.start + 1);
      passage.span.end = bodyStart + numbers.next(size - bodyStart + 1);
    }
    outline.slots.push_back(std::move(slot));
  }
  for (NumberReader numbers(plan["pairs"]); !numbers.atEnd();) {
    const size_t count = outline.slots.size();
    const auto flag = [&] { return numbers.next(2) == 1; };
    outline.pairs.push_back({numbers.next(count), numbers.next(count), flag(), flag(), flag(), flag()});
  }
  NumberReader places(plan["precedence"]);
  while (outline.precedence.size() < sources.size()) outline.precedence.push_back(places.next(sources.size()));
  return outline;
}

std::string_view textOf(const Slot& slot, const Sources& sources) { return sources.text(slot.blocks.front().passage); }

std::string_view bodyOf(const Slot& slot, const Sources& sources) {
  const SourceBlock& block = slot.blocks.front();
  const std::string_view whole = textOf(slot, sources);
  std::string_view body = whole.substr(block.bodyStart - block.passage.span.start);
  // A bold that opens before the label closes in the body.
  if (body.empty() || std::ranges::count(whole.substr(0, whole.size() - body.size()), '*') % 4 == 2)
    body = whole.substr(std::min(whole.size(), whole.find_first_not_of("# ")));
  const bool hasRule = slot.kind == BlockKind::TableHeader || slot.kind == BlockKind::Heading;
  return hasRule ? trim(body.substr(0, body.find('\n'))) : body;
}

std::vector<size_t> ancestorsOf(const Outline& outline, size_t slot) {
  std::vector<size_t> ancestors;
  for (size_t at = outline.slots[slot].parent; at != kNone; at = outline.slots[at].parent) ancestors.push_back(at);
  std::ranges::reverse(ancestors);
  return ancestors;
}

std::string headingsOf(const Outline& outline, size_t slot, const Sources& sources) {
  constexpr size_t kMostShown = 3;
  constexpr size_t kLongest = 120;
  const std::vector<size_t> ancestors = ancestorsOf(outline, slot);
  std::vector<std::string> shown;
  for (size_t i = 0; i < ancestors.size(); ++i) {
    if (i > 0 && i + kMostShown <= ancestors.size()) continue;
    std::string_view body = bodyOf(outline.slots[ancestors[i]], sources);
    // It is the end of a long lead-in that governs its list.
    const bool showsEnd = body.size() > kLongest && blocks::isLeadIn(body);
    if (showsEnd) body.remove_prefix(std::min(body.size(), body.find(' ', body.size() - kLongest)));
    shown.push_back((showsEnd ? "… " : "") + excerpt(body, kLongest));
  }
  return join(shown, " > ");
}

}  // namespace thoughtgraph::merging
