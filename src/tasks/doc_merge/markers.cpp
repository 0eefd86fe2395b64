#include "markers.h"

#include <algorithm>

#include "../../core/text.h"

namespace thoughtgraph::merging {
namespace {

constexpr std::string_view kOpening = "[conflict:";

/// What stands before the first colon, if it is short enough for a name.
std::string_view leadOf(std::string_view part) {
  constexpr size_t kLongestName = 120;
  const size_t colon = part.substr(0, kLongestName).find(": ");
  return part.substr(0, colon == std::string_view::npos ? 0 : colon);
}

/// "Doc2", "document 2", "lease.pdf".
bool isSurelyName(std::string_view lead) {
  if (lead.empty()) return false;
  const size_t point = lead.rfind('.');
  const bool isFile = point != std::string_view::npos && lead.size() - point <= 5 && point + 1 < lead.size() &&
                      isLetter(lead[point + 1]);
  return isFile ||
         (isDigit(lead.back()) && (startsWithIgnoringCase(lead, "doc") || startsWithIgnoringCase(lead, "source")));
}

Marker markerOf(std::string_view text, Span span, const std::vector<std::string_view>& parts) {
  // In "Rent: $9 | Rent: $8" the leads are no names, since they are the same.
  const bool areNamed = std::ranges::none_of(parts, [](std::string_view part) { return leadOf(part).empty(); }) &&
                        leadOf(parts.front()) != leadOf(parts.back());
  Marker marker{span, {}};
  for (const std::string_view part : parts) {
    const std::string_view name = areNamed || isSurelyName(leadOf(part)) ? leadOf(part) : part.substr(0, 0);
    const std::string_view wording = name.empty() ? part : trim(part.substr(name.size() + 1));
    if (!wording.empty()) marker.parts.push_back({spanOf(name, text), spanOf(wording, text)});
  }
  return marker;
}

}  // namespace

std::vector<Marker> markersIn(std::string_view text) {
  std::vector<Marker> markers;
  for (size_t at = 0; (at = text.find('[', at)) != std::string_view::npos;) {
    const size_t start = at++;
    if (!startsWithIgnoringCase(text.substr(start), kOpening)) continue;
    std::vector<std::string_view> parts;
    size_t from = at = start + kOpening.size();
    const auto endPart = [&](size_t end) {
      if (const std::string_view part = trim(Span{from, end}.of(text)); !part.empty()) parts.push_back(part);
      from = at + 1;
    };
    // One that is never closed ends with its line.
    size_t depth = 1;
    for (; at < text.size() && depth > 0 && text[at] != '\n'; ++at) {
      if (text[at] == '[') ++depth;
      if (text[at] == ']' && --depth == 0) endPart(at);
      if (text[at] == '|') endPart(at - (text[at - 1] == '\\' ? 1 : 0));
    }
    if (depth > 0) endPart(at);
    markers.push_back(parts.empty() ? Marker{{start, at}, {}} : markerOf(text, {start, at}, parts));
  }
  return markers;
}

std::vector<Span> asidesOf(const std::vector<Marker>& markers) {
  std::vector<Span> asides;
  for (const Marker& marker : markers) {
    size_t start = marker.span.start;
    for (const Marker::Part& part : marker.parts) {
      asides.push_back({start, part.wording.start});
      start = part.wording.end;
    }
  }
  return asides;
}

}  // namespace thoughtgraph::merging
