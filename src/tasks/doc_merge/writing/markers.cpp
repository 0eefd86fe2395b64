#include "markers.h"

#include <algorithm>

#include "../../../core/text.h"
#include "../conflicts.h"
#include "../layout.h"

namespace thoughtgraph::merging {
namespace {

bool standsInRow(std::string_view text, Span marker) {
  const size_t start = marker.start == 0 ? 0 : text.rfind('\n', marker.start - 1) + 1;
  const std::string_view after = text.substr(marker.end, text.find('\n', marker.end) - marker.end);
  return trim(Span{start, marker.start}.of(text)).ends_with('|') ||
         trim(Span{start, marker.end}.of(text)).starts_with('|') || trim(after).starts_with('|');
}

std::string withBarsEscaped(std::string_view marker) {
  std::string escaped;
  for (const char c : marker) {
    if (c == '|' && !escaped.ends_with('\\')) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// Whether the marker has nothing but these wordings, each after at most a name.
bool holdsOnly(std::string_view marker, const std::vector<std::string_view>& wordings) {
  return static_cast<size_t>(std::ranges::count(marker, '|')) + 1 == wordings.size();
}

}  // namespace

std::string withTidyMarkers(std::string_view draft, const Excerpts& excerpts, const Sources& sources) {
  if (!contains(lowercase(draft), "[conflict:")) return std::string(draft);
  const Comparison comparison(excerpts.views(), draft);
  std::string tidy;
  size_t copied = 0;
  for (const Conflict& conflict : conflictsIn(comparison, Index(comparison.sources.allWords()))) {
    if (!conflict.isMarked || !conflict.span || conflict.span->start < copied) continue;
    const std::string_view marker = conflict.span->of(draft);
    std::vector<std::string> names;
    std::vector<std::string_view> wordings;
    bool anyIsNamed = false;
    for (size_t i = 0; i < std::min(conflict.wordings.size(), conflict.versions.size()); ++i) {
      const size_t source = excerpts.sourceOf(comparison.sources[conflict.versions[i]].text);
      const std::string_view wording = conflict.wordings[i].of(draft);
      const auto same = std::ranges::find(wordings, wording.data(), &std::string_view::data);
      anyIsNamed |= sources.isNamed(source);
      if (same == wordings.end()) {
        names.push_back(sources.name(source));
        wordings.push_back(wording);
      } else if (std::string& name = names[static_cast<size_t>(same - wordings.begin())];
                 !contains(name, sources.name(source))) {
        name += ", " + sources.name(source);
      }
    }
    const bool isInRow = standsInRow(draft, *conflict.span);
    // In a section, "Doc2" need not be the second document.
    const bool hasFalseTags = excerpts.sourceOf(excerpts.names().size() - 1) >= excerpts.names().size();
    tidy += Span{copied, conflict.span->start}.of(draft);
    if ((anyIsNamed || hasFalseTags) && holdsOnly(marker, wordings) && marker.ends_with(']')) {
      tidy += markerOf(names, wordings, isInRow);
    } else {
      tidy += isInRow ? withBarsEscaped(marker) : std::string(marker);
    }
    copied = conflict.span->end;
  }
  return tidy.append(draft.substr(copied));
}

}  // namespace thoughtgraph::merging
