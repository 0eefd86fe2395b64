#include "tags.h"

#include "scan.h"

namespace thoughtgraph::reading {
namespace {

bool isJoiner(char c) { return isAnyOf(c, " _-"); }

}  // namespace

std::optional<size_t> nameEnd(std::string_view text, size_t at, std::string_view name) {
  const size_t start = at;
  for (const char wanted : name) {
    if (isJoiner(wanted)) continue;
    if (at > start && isJoiner(byteAt(text, at))) ++at;
    if (at >= text.size() || toLower(text[at]) != toLower(wanted)) return std::nullopt;
    ++at;
  }
  return at == start || isAlphanumeric(byteAt(text, at)) ? std::nullopt : std::optional(at);
}

bool Tag::isNamed(std::string_view wanted) const {
  const auto end = nameEnd(name, 0, wanted);
  // <Merged_Document> and <Redundancy Score> are the tags that were asked for, but <Score 2> is not <Score>.
  return end && !isDigit(byteAt(name, *end + 1));
}

std::optional<Tag> tagAt(std::string_view text, size_t at) {
  constexpr size_t kLongestTag = 100;
  if (!isAnyOf(byteAt(text, at), "<[")) return std::nullopt;
  const char opener = text[at];
  const char closer = opener == '<' ? '>' : ']';
  const std::string_view near = text.substr(at, kLongestTag);
  size_t start = skipWhile(near, 1, isBlank);
  const bool closing = isAnyOf(byteAt(near, start), "/\\");
  if (closing) start = skipWhile(near, start + 1, isBlank);
  if (!isWordByte(byteAt(near, start))) return std::nullopt;
  const size_t close = skipWhile(near, start, [&](char c) { return c != opener && c != closer && c != '\n'; });
  if (byteAt(near, close) != closer) return std::nullopt;
  std::string_view name = near.substr(start, close - start);
  if (contains(name, '=')) name = name.substr(0, name.find(' '));
  return Tag{trim(name), closing, {at, at + close + 1}};
}

std::vector<Tag> tagsNamed(std::string_view text, std::string_view name) {
  const auto openedBy = [&](char opener) {
    std::vector<Tag> tags;
    for (size_t at = text.find(opener); at != kNowhere; at = text.find(opener, at + 1)) {
      if (const auto tag = tagAt(text, at); tag && tag->isNamed(name)) tags.push_back(*tag);
    }
    return tags;
  };
  std::vector<Tag> tags = openedBy('<');
  if (!tags.empty() || !contains(text, "[/")) return tags;
  tags = openedBy('[');
  return std::ranges::any_of(tags, &Tag::closing) ? tags : std::vector<Tag>();
}

}  // namespace thoughtgraph::reading
