#include "word_index.h"

#include "../choose/cues.h"
#include "../clean/scan.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kShared = kNowhere;
constexpr size_t kLongestText = 400;

/// The same for "drips", "dripping" and "dripped".
std::string stemOf(std::string_view word) {
  for (const std::string_view ending : {"ing", "ed", "es", "s", "e"}) {
    if (word.size() < ending.size() + 3 || !word.ends_with(ending)) continue;
    word.remove_suffix(ending.size());
    break;
  }
  if (word.size() > 3 && isLetter(word.back()) && word.back() == word[word.size() - 2]) word.remove_suffix(1);
  return std::string(word);
}

std::vector<std::string> stemsOf(std::string_view text) {
  std::vector<std::string> stems;
  const Words words(CleanText(text.substr(0, kLongestText)).text());
  for (const std::string_view word : split(words.text(), ' ')) {
    const bool isSlight = word.empty() || (word.size() < 3 && !isDigit(word[0])) ||
                          isWordAmong(word, " the and are was were has have had for with from that this its ");
    if (!isSlight && std::ranges::find(stems, stemOf(word)) == stems.end()) stems.push_back(stemOf(word));
  }
  return stems;
}

}  // namespace

WordIndex::WordIndex(const std::vector<std::string>& texts) : ownStems_(texts.size()) {
  for (size_t i = 0; i < texts.size(); ++i) {
    for (const std::string& stem : stemsOf(texts[i])) {
      const auto [entry, isNew] = owners_.emplace(stem, i);
      if (isNew) {
        ++ownStems_[i];
      } else if (entry->second != kShared) {
        --ownStems_[entry->second];
        entry->second = kShared;
      }
    }
  }
}

std::optional<size_t> WordIndex::find(std::string_view rewording) const {
  std::vector<size_t> hits;
  for (const std::string& stem : stemsOf(rewording)) {
    const auto owner = owners_.find(stem);
    if (owner != owners_.end() && owner->second != kShared) hits.push_back(owner->second);
  }
  for (const size_t text : hits) {
    const auto own = static_cast<size_t>(std::ranges::count(hits, text));
    if (own * 3 >= hits.size() * 2 && (own >= 3 || own * 3 >= ownStems_[text])) return text;
  }
  return std::nullopt;
}

}  // namespace thoughtgraph::reading
