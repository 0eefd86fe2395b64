#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "../../core/text.h"
#include "../../reading/candidates/word_index.h"
#include "../../reading/clean/decoration.h"
#include "../../text/letters.h"
#include "id_syntax.h"

namespace thoughtgraph::ranking {

/// Finds the id of an item that a reply names by its text.
class ItemNames {
 public:
  explicit ItemNames(const std::vector<std::string>& items) : words_(items) {
    for (size_t i = 0; i < items.size(); ++i) {
      // Equal texts are chained, so that each mention takes the next of them.
      const auto [entry, isNew] = byText_.emplace(keyOf(items[i]), i);
      nextEqual_.push_back(isNew ? i : nextEqual_[entry->second]);
      if (!isNew) nextEqual_[entry->second] = i;
    }
  }

  /// The item's whole text, perhaps with a reason after it.
  std::optional<double> quoted(std::string_view written) {
    constexpr size_t kMostTries = 8;
    auto found = byText_.find(keyOf(written));
    const size_t mostTries = found == byText_.end() ? kMostTries : 0;
    // The longest wins, since one item's text may start another's.
    for (size_t tries = 0, end = 0;
         tries < mostTries && (end = startOfReason(written, end + 1)) != std::string_view::npos; ++tries) {
      const auto shorter = byText_.find(keyOf(written.substr(0, end)));
      if (shorter != byText_.end()) found = shorter;
    }
    if (found == byText_.end() || found->first.empty()) return std::nullopt;
    return static_cast<double>(std::exchange(found->second, nextEqual_[found->second]) + 1);
  }

  std::optional<double> reworded(std::string_view written) const {
    // A reason may speak of other items, so it counts only where the words before it name none.
    auto index = words_.find(written.substr(0, startOfReason(written, 3)));
    if (!index) index = words_.find(written);
    return index ? std::optional(static_cast<double>(*index + 1)) : std::nullopt;
  }

 private:
  static std::string keyOf(std::string_view text) {
    constexpr std::string_view kDressing = " *_\"`.:";
    skipAny(text, kDressing);
    text = text.substr(0, text.find_last_not_of(kDressing) + 1);
    if (text.ends_with("”") && skipWord(text, "“")) text.remove_suffix(std::string_view("”").size());
    return foldedText(text);
  }

  static size_t startOfReason(std::string_view text, size_t from) {
    for (size_t at = from; at < text.size(); ++at) {
      for (const std::string_view mark : {"**", ": ", " - ", "—", " –", " (", ". ", ", ", " because "}) {
        if (text.substr(at).starts_with(mark)) return at;
      }
    }
    return std::string_view::npos;
  }

  std::unordered_map<std::string, size_t> byText_;
  std::vector<size_t> nextEqual_;
  reading::WordIndex words_;
};

}  // namespace thoughtgraph::ranking
