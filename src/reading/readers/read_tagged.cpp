#include "../../core/prompt.h"
#include "../candidates/enclosed.h"
#include "../candidates/framing.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../clean/tags.h"
#include "../readers.h"
#include "../reply.h"

namespace thoughtgraph {
namespace {

using namespace reading;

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
    // A bracketed aside may match part of a source line. Anything else must match a whole line, since "..." is common.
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
  // Only what is within the brackets counts: "(d) The plan shall continue" is a clause.
  const bool isAside = isAnyOf(byteAt(last, 0), "[(") && !startsWithIgnoringCase(last, "[conflict:");
  const std::string_view aside = last.substr(0, std::min<size_t>(200, last.find_first_of(")]")));
  const bool marksCut = (last.size() < 60 && startsWithEllipsis(last)) ||
                        (isAside && Words(aside).mention("rest of|remaining|continue*|truncated"));
  return marksCut && !isCopied(reply, last, sources);
}

}  // namespace

Found<std::string> readTagged(std::string_view text, std::string_view tag, std::string_view sources) {
  const Reply reply(text, tag);
  const std::string opening = "<" + std::string(tag) + ">";
  const Enclosed pair = enclosed(reply, tag);
  Span span = trimmed(reply.text(), pair.content.value_or(Span{0, reply.text().size()}));
  if (!pair.content && (isRefusal(reply.text()) || !tagsNamed(reply.text(), tag).empty())) span = {};
  const Framed framed = !pair.content || pair.lacksOpening ? withoutFraming(reply, span, sources) : Framed{span};
  span = framed.document;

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
  if (framed.remarks.size() > 0) {
    found.notes.push_back(
        {"remarks_skipped",
         "What follows the text was taken for remarks on it: " + excerpt(framed.remarks.of(reply.text())),
         reply.clean().inReply(framed.remarks)});
  }
  return found;
}

}  // namespace thoughtgraph
