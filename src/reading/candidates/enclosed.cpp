#include "enclosed.h"

#include "../clean/scan.h"
#include "../clean/tags.h"

namespace thoughtgraph::reading {
namespace {

/// "between <Merged> and </Merged>", "in <Merged> tags".
bool isMentioned(const Reply& reply, const Tag& tag) {
  const std::string_view text = reply.text();
  const Span written = reply.clean().inReply(tag.span);
  const std::string_view source = reply.clean().reply();
  if (byteAt(source, written.start - 1) == '`' && byteAt(source, written.end) == '`') return true;
  if (!isBlank(byteAt(text, tag.span.end))) return false;
  const std::string_view next = trim(text.substr(tag.span.end, 12));
  return isWordAmong(next.substr(0, skipWhile(next, 0, isLetter)), tag.closing ? " tag tags " : " tag tags and ");
}

bool isPlaceholder(std::string_view content) {
  content = trim(content);
  return content.size() < 8 && (std::ranges::none_of(content, isWordByte) || content == "and");
}

}  // namespace

Enclosed enclosed(const Reply& reply, std::string_view name) {
  const std::string_view text = reply.text();
  Enclosed last;
  size_t open = kNowhere;
  bool sawOpening = false;
  for (const Tag& tag : tagsNamed(text, name)) {
    sawOpening |= !tag.closing;
    if (isMentioned(reply, tag)) continue;
    // Some models close with a second opening tag.
    const bool closes = tag.closing || (open != kNowhere && skipWhile(text, tag.span.end, isGap) == text.size());
    if (!closes) {
      open = tag.span.end;
    } else if (open != kNowhere || !sawOpening) {
      const Span content{open == kNowhere ? 0 : open, tag.span.start};
      if (!isPlaceholder(content.of(text))) last = {content, last.count + 1, open == kNowhere, !tag.closing};
      open = kNowhere;
      sawOpening = true;
    }
  }
  if (open != kNowhere) last = {Span{open, text.size()}, last.count + 1, false, true};
  return last;
}

}  // namespace thoughtgraph::reading
