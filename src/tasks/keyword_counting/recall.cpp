#include "recall.h"

#include <algorithm>

#include "../../text/letters.h"

namespace thoughtgraph {

Recall::Recall(const std::vector<Span>& parts, const std::vector<std::vector<std::string>>& named,
               const std::vector<Mentions>& found) {
  std::vector<std::vector<std::string>> keys = named;
  for (std::vector<std::string>& list : keys) {
    for (std::string& term : list) term = foldedText(term);
  }
  for (const Mentions& mentions : found) {
    const std::string key = foldedText(mentions.term);
    const size_t before = chances;
    size_t last = parts.size();
    for (const Span& place : mentions.places) {
      const auto part =
          static_cast<size_t>(std::ranges::upper_bound(parts, place.start, {}, &Span::end) - parts.begin());
      if (part == last || part == parts.size()) continue;
      last = part;
      ++chances;
      if (std::ranges::find(keys[part], key) == keys[part].end()) ++overlooked;
    }
    if (chances == before + 1) ++rare;
  }
}

// A term that stands in many parts is found in one of them, so the risk lies with the rare ones. Those that were found
// are the share of them that was not missed every time.
double Recall::termsLikelyMissed(size_t looks) const {
  double missedEachTime = 1;
  for (size_t i = 0; i < looks; ++i)
    missedEachTime *= static_cast<double>(overlooked) / static_cast<double>(chances + 1);
  return static_cast<double>(std::max<size_t>(rare, 1)) * missedEachTime / (1 - missedEachTime);
}

}  // namespace thoughtgraph
