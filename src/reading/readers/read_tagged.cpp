// The readers of tagged text and of yes or no.
#include "../../core/prompt.h"
#include "../choose/cues.h"
#include "../readers.h"
#include "../reply.h"
#include "../clean/scan.h"
#include "../clean/tags.h"

namespace thoughtgraph {
namespace {

using namespace reading;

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

struct Enclosed {
  std::optional<Span> content;
  size_t count = 0;
  bool lacksOpening = false;
  bool lacksClosing = false;
};

/// What the last pair of tags holds. A model that writes a second version means that one.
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

Span trimmed(std::string_view text, Span span) {
  const size_t start = skipWhile(text.substr(0, span.end), span.start, isGap);
  return {start, std::max(start, skipBackWhile(text, span.end, isGap))};
}

/// Without a chat's "Here is the document:" before it and its offer of more help after it.
Span withoutPleasantries(std::string_view text, Span span) {
  const std::string_view first = trim(span.of(text).substr(0, span.of(text).find('\n')));
  if (startsWithIgnoringCase(first, "Output:")) {
    span.start += std::string_view("Output:").size();
  } else if (first.ends_with(':') && Words(first.substr(0, 200)).mention("here|heres|below is|merged|combined")) {
    span.start += first.size();
  }
  if (const size_t gap = span.of(text).rfind("\n\n"); gap != kNowhere && span.size() - gap < 300) {
    if (Words(span.of(text).substr(gap)).mention("let me know|would you like|i hope|hope this"))
      span.end = span.start + gap;
  }
  return trimmed(text, span);
}

/// The part of the reply for a span, with the markup at its ends but without reasoning or a fence around all of it.
std::string_view writtenText(const Reply& reply, Span span) {
  const std::string_view text = reply.text();
  if (const std::string_view all = span.of(text); all.starts_with("```") && all.find("```", 3) + 3 == all.size()) {
    span = trimmed(text, {std::min(lineEnd(text, span.start), span.end - 3), span.end - 3});
  }
  if (span.size() == 0) return {};
  return trim(reply.clean().between(span.start, span.end));
}

/// Whether a line of the reply's text was copied from a line of the sources.
bool isCopied(const Reply& reply, std::string_view line, std::string_view sources) {
  if (sources.empty()) return false;
  const Span span = spanOf(line, reply.text());
  const std::string_view written = trim(reply.clean().between(span.start, span.end));
  return std::ranges::any_of(split(sources, '\n'), [&](std::string_view source) {
    // An aside may have been moved to a line of its own, but three dots stand in many a sentence.
    return trim(source) == line || trim(source) == written ||
           (isAnyOf(byteAt(line, 0), "[(") && contains(source, line));
  });
}

/// A line such as "[... remaining clauses unchanged ...]".
bool leavesOutMiddle(const Reply& reply, std::string_view content, std::string_view sources) {
  return std::ranges::any_of(split(content, '\n'), [&](std::string_view line) {
    line = trim(line);
    return line.size() < 200 && isAnyOf(byteAt(line, 0), "[(") && contains(line, "...") &&
           Words(line).mention("rest of|remaining|continue*|unchanged|omitted|same as") &&
           !isCopied(reply, line, sources);
  });
}

/// A document may start with "I cannot" too, so in tags a refusal must speak of the request.
bool isOnlyRefusal(std::string_view content, bool inTags) {
  if (content.size() >= 300 || !isRefusal(content) || !Words(content.substr(0, 12)).mention("i|im|sorry|as an"))
    return false;
  return !inTags || Words(content).mention("sorry|help|assist|merg*|provide*|request|document*|ai");
}

bool endsInEllipsis(const Reply& reply, std::string_view content, std::string_view sources) {
  const std::string_view last = trim(content.substr(content.rfind('\n') + 1));
  const bool marksCut =
      (last.size() < 60 && startsWithEllipsis(last)) ||
      (isAnyOf(byteAt(last, 0), "[(") && Words(last.substr(0, 200)).mention("rest of|remaining|continue*|truncated"));
  return marksCut && !isCopied(reply, last, sources);
}

std::optional<bool> verdictOf(std::string_view text) {
  const Words words(text.substr(0, 24));
  const std::string_view all = words.text();
  const std::string_view first = all.substr(1, all.find(' ', 1) - 1);
  if (all.starts_with(" yes or no ") || all.starts_with(" yes no ")) return std::nullopt;
  if (isWordAmong(first, " yes true valid correct right ")) return true;
  if (isWordAmong(first, " no false invalid incorrect wrong ") || all.starts_with(" not valid ")) return false;
  return std::nullopt;
}

}  // namespace

Found<std::string> readTagged(std::string_view text, std::string_view tag, std::string_view sources) {
  const Reply reply(text, tag);
  const std::string opening = "<" + std::string(tag) + ">";
  const Enclosed pair = enclosed(reply, tag);
  Span span = trimmed(reply.text(), pair.content.value_or(Span{0, reply.text().size()}));
  if (!pair.content && (isRefusal(reply.text()) || !tagsNamed(reply.text(), tag).empty())) span = {};
  if (!pair.content || pair.lacksOpening) span = withoutPleasantries(reply.text(), span);

  const std::string_view content = span.of(reply.text());
  const std::string_view written = writtenText(reply, span);
  if (written.empty() || isOnlyRefusal(content, pair.content.has_value())) {
    return reply.missing<std::string>("text for " + opening);
  }
  const bool runsToEnd = pair.content && pair.content->end == reply.text().size();
  if (endsInEllipsis(reply, content, sources) || (runsToEnd && !isAnyOf(content.back(), ".!?\")]`|\x01"))) {
    return reply.cutOff<std::string>("The text for " + opening + " stops before its end.", span);
  }

  if (leavesOutMiddle(reply, content, sources))
    return reply.cutOff<std::string>("The text for " + opening + " leaves out a part.", span);

  Notes notes;
  if (!pair.content || pair.lacksOpening || pair.lacksClosing) {
    notes.push_back({"missing_tag", "The reply lacks " + opening + " or its closing tag."});
  }
  if (pair.count > 1)
    notes.push_back({"several_answers", "The reply holds " + opening + " more than once; the last was taken."});
  std::string value = unescapeTags(written);
  std::erase(value, '\r');
  Found<std::string> found = reply.found(std::move(value), span, std::move(notes));
  found.span = spanOf(written, text);
  return found;
}

Found<bool> readVerdict(std::string_view text, std::string_view tag) {
  const Reply reply(text);
  const std::string_view clean = reply.text();
  const auto isOpening = [](char c) { return isGap(c) || isQuote(c) || isAnyOf(c, "([#-"); };
  const auto at = [&](size_t start, Notes notes) -> std::optional<Found<bool>> {
    start = skipWhile(clean, start, isOpening);
    const auto verdict = isLetter(byteAt(clean, start)) ? verdictOf(clean.substr(start)) : std::nullopt;
    if (!verdict) return std::nullopt;
    return reply.found(*verdict, {start, skipWhile(clean, start, isLetter)}, std::move(notes));
  };
  if (const Enclosed pair = enclosed(reply, tag); pair.content && !pair.lacksOpening) {
    return at(pair.content->start, {}).value_or(reply.missing<bool>("yes or no"));
  }
  const Notes untagged{{"missing_tag", "The reply has no <" + std::string(tag) + ">."}};
  for (size_t colon = clean.size(); colon > 0 && (colon = clean.rfind(':', colon - 1)) != kNowhere;) {
    if (!Words(before(clean, colon, 40)).endWith(lowercase(tag) + "|answer|verdict|output")) continue;
    if (auto found = at(colon + 1, untagged)) return *found;
  }
  if (const size_t box = clean.rfind(kBoxed); box != kNowhere) {
    if (auto found = at(box, untagged)) return *found;
  }
  for (const std::string_view opening : {"the attempt is ", "this attempt is ", "it is "}) {
    const size_t start = skipWhile(clean, 0, isGap);
    if (!startsWithIgnoringCase(clean.substr(start), opening)) continue;
    const size_t end = skipWhile(clean, start + opening.size(), isLetter);
    // "The attempt is right up to the 5" is no verdict yet.
    auto found = isAnyOf(byteAt(clean, end), ".:!") ? at(start + opening.size(), untagged) : std::nullopt;
    if (found) return *found;
  }
  // "No." is a verdict; "No number is missing" and "Right away" are not.
  const size_t lastParagraph = clean.substr(0, skipBackWhile(clean, clean.size(), isGap)).rfind("\n\n");
  for (const size_t start : {size_t{0}, lastParagraph == kNowhere ? 0 : lastParagraph}) {
    const size_t first = skipWhile(clean, start, isOpening);
    const size_t next = skipWhile(clean, skipWhile(clean, first, isLetter), isBlank);
    if (auto found = isLetter(byteAt(clean, next)) ? std::nullopt : at(first, untagged)) return *found;
  }
  return reply.missing<bool>("yes or no");
}

}  // namespace thoughtgraph
