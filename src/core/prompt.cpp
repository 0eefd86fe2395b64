#include "prompt.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "text.h"

namespace thoughtgraph {
namespace {

struct Wording {
  std::string_view name;
  std::string_view text;
};

constexpr auto kWordings = std::to_array<Wording>({
#include "prompts.inc"
});

/// The tags in which models reason, and those that any folder lists in its prompts/tags.txt.
const std::vector<std::string_view>& reservedTags() {
  static const std::vector<std::string_view> tags = [] {
    std::vector<std::string_view> all{"think", "thinking", "thought", "reasoning"};
    for (const Wording& wording : kWordings) {
      if (!wording.name.ends_with("/tags")) continue;
      for (const std::string_view tag : split(wording.text, ' ')) all.push_back(tag);
    }
    return all;
  }();
  return tags;
}

/// Whether `rest`, the text after a "<", continues as a reserved tag (which may be numbered) or a chat marker.
bool continuesAsReservedTag(std::string_view rest, const std::vector<std::string>& ownTags) {
  constexpr size_t kLongestLookahead = 24;
  rest = rest.substr(0, kLongestLookahead);
  if (rest.starts_with('|')) return true;
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("/ \t\r\n")));
  const auto name = rest.substr(0, static_cast<size_t>(std::ranges::find_if_not(rest, isLetter) - rest.begin()));
  const std::string lower = lowercase(name);
  return std::ranges::find(reservedTags(), lower) != reservedTags().end() ||
         std::ranges::find(ownTags, lower) != ownTags.end();
}

/// The size of the "&lt;", "&amp;lt;", "&amp;amp;lt;" and so on that the text starts with, or 0.
size_t escapedBracketSize(std::string_view text) {
  if (!text.starts_with('&')) return 0;
  size_t size = 1;
  while (text.substr(size).starts_with("amp;")) size += 4;
  return text.substr(size).starts_with("lt;") ? size + 3 : 0;
}

bool startsWithEscapedTag(std::string_view text, const std::vector<std::string>& ownTags) {
  const size_t size = escapedBracketSize(text);
  return size > 0 && continuesAsReservedTag(text.substr(size), ownTags);
}

}  // namespace

std::string_view promptWording(std::string_view name) {
  const auto found = std::ranges::find(kWordings, name, &Wording::name);  // NOLINT(readability-qualified-auto)
  if (found == kWordings.end()) throw std::logic_error("no prompt named " + std::string(name));
  return found->text;
}

std::string fillBlanks(std::string_view wording, const std::function<std::string(std::string_view)>& valueOf) {
  std::string out;
  for (size_t open = 0; (open = wording.find("{{")) != std::string_view::npos;) {
    const size_t start = open + 2;
    const size_t end = wording.find_first_of("{}\":\n", start);
    // Other doubled braces, as in an example of JSON, are text.
    const bool isBlank = end != std::string_view::npos && end > start && wording.substr(end).starts_with("}}");
    out.append(wording, 0, isBlank ? open : open + 1);
    if (isBlank) out += valueOf(trim(wording.substr(start, end - start)));
    wording.remove_prefix(isBlank ? end + 2 : open + 1);
  }
  return out.append(wording);
}

std::string renderPrompt(std::string_view name, const Blanks& blanks) {
  return fillBlanks(promptWording(name), [&](std::string_view key) {
    const auto blank = std::ranges::find(blanks, key, &Blanks::value_type::first);
    if (blank == blanks.end()) throw std::logic_error(std::string(name) + " needs " + std::string(key));
    return blank->second;
  });
}

std::string escapeTags(std::string_view text, const std::vector<std::string>& ownTags) {
  std::string out;
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool isTag = text[at] == '<' && continuesAsReservedTag(text.substr(at + 1), ownTags);
    if (isTag || (text[at] == '&' && startsWithEscapedTag(text.substr(at), ownTags))) {
      out.append(text, copied, at - copied).append(isTag ? "&lt;" : "&amp;");
      copied = at + 1;
    }
  }
  return out.append(text, copied);
}

std::string unescapeTags(std::string_view text, const std::vector<std::string>& ownTags) {
  std::string out;
  size_t copied = 0;
  for (size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    if (!startsWithEscapedTag(text.substr(at), ownTags)) continue;
    const bool isBracket = text.substr(at).starts_with("&lt;");
    out.append(text, copied, at - copied).append(isBracket ? "<" : "&");
    copied = at + (isBracket ? 4 : 5);
  }
  return out.append(text, copied);
}

std::string tagged(std::string_view tag, std::string_view text) {
  const std::string name(tag);
  return "<" + name + ">\n" + escapeTags(text) + "\n</" + name + ">";
}

std::string inlined(std::string_view text) { return escapeTags(singleLine(text)); }

}  // namespace thoughtgraph
