#include "enclosed.h"

#include "../clean/scan.h"
#include "../clean/tags.h"

namespace thoughtgraph::reading {
namespace {

/// Whether the reply only talks about the tag: "between <Merged> and </Merged>", "in <Merged> tags".
bool isMentioned(const Reply& reply, const Tag& tag) {
  const std::string_view text = reply.text();
  const Span written = reply.clean().inReply(tag.span);
  const std::string_view source = reply.clean().reply();
  if (byteAt(source, written.start - 1) == '`' && byteAt(source, written.end) == '`') return true;
  if (!isBlank(byteAt(text, tag.span.end))) return false;
  const std::string_view next = trim(text.substr(tag.span.end, 12));
  return isWordAmong(next.substr(0, skipWhile(next, 0, isLetter)), tag.closing ? " tag tags " : " tag tags and ");
}

/// Whether an opening tag is a word of a sentence: "changes to the <Merged> text".
bool standsInSentence(std::string_view text, const Tag& tag) {
  const size_t next = skipWhile(text, tag.span.end, isBlank);
  const char after = byteAt(text, next);
  const bool followsWord = isLetter(byteAt(
      text, skipBackWhile(text, tag.span.start, [](char c) { return isBlank(c) || isQuote(c) || c == '('; }) - 1));
  if (!followsWord) return false;
  if (next > tag.span.end && isLower(after)) {
    // In "the verdict is <Valid> no </Valid>" it is in use all the same.
    return byteAt(text, skipWhile(text, skipWhile(text, next, isLetter), isBlank)) != '<';
  }
  return next == text.size() || isAnyOf(after, ".,;:!?)") ||
         (isQuote(after) && isQuote(byteAt(text, tag.span.start - 1)));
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
  bool opensInSentence = false;
  for (const Tag& tag : tagsNamed(text, name)) {
    sawOpening |= !tag.closing;
    if (isMentioned(reply, tag)) continue;
    // Once the answer has begun, such a tag starts no other.
    const bool hasBegun = last.content || (open != kNowhere && !opensInSentence);
    const bool endsReply = open != kNowhere && skipWhile(text, tag.span.end, isGap) == text.size();
    if (!tag.closing && hasBegun && !endsReply && standsInSentence(text, tag)) continue;
    // Some models close with a second opening tag.
    const bool closes = tag.closing || endsReply;
    if (!closes) {
      open = tag.span.end;
      opensInSentence = standsInSentence(text, tag);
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
