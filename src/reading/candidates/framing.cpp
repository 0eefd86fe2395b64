#include "framing.h"

#include "../choose/cues.h"
#include "../clean/scan.h"
#include "tables.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestRemarks = 3000;
constexpr size_t kOpening = 500;

std::string_view firstLine(std::string_view text) { return text.substr(0, text.find('\n')); }

/// Cleaning leaves nothing of "***", so rules are looked for in the reply.
class Rules {
 public:
  explicit Rules(const Reply& reply) : clean_(reply.clean()), text_(reply.text()) {}

  /// Where the text goes on after a rule that opens the span, if one does.
  std::optional<size_t> atStart(Span span) const {
    const Span text = trimmed(text_, span);
    const std::string_view line = firstLine(text.of(text_));
    if (isRule(line)) return text.start + line.size();
    return liesIn({span.start, text.start}) ? std::optional(text.start) : std::nullopt;
  }

  /// Where the text ends before a rule that closes the span, if one does.
  std::optional<size_t> atEnd(Span span) const {
    const Span text = trimmed(text_, span);
    const size_t line = text.start + (text.of(text_).rfind('\n') + 1);
    if (isRule(Span{line, text.end}.of(text_))) return line;
    return liesIn({text.end, span.end}) ? std::optional(text.end) : std::nullopt;
  }

 private:
  bool liesIn(Span gap) const {
    return gap.size() > 0 && gap.size() < 16 && isRule(singleLine(clean_.between(gap.start, gap.end)));
  }

  const CleanText& clean_;
  std::string_view text_;
};

/// The share of the text's first longer words that the sources have.
double shareFrom(std::string_view lowerSources, std::string_view text) {
  const Words words(text.substr(0, kOpening));
  double all = 0;
  double known = 0;
  for (const std::string_view word : split(words.text(), ' ')) {
    if (word.size() < 4) continue;
    ++all;
    if (contains(lowerSources, word)) ++known;
  }
  return all == 0 ? 0 : known / all;
}

bool offersHelp(std::string_view tail) {
  return tail.size() < 300 && !contains(tail, "\n\n") &&
         Words(tail).mention("let me know|would you like|i hope|hope this|want me to|shall i|if youd like|i can also");
}

/// Whether the end of the reply says what was done to the text.
bool reportsOnEditing(std::string_view tail, bool isSetOff) {
  const std::string_view line = firstLine(tail).substr(0, kOpening);
  const Words first(line);
  const Words heading(line.substr(0, line.find(':')));
  // Later paragraphs may be remarks on this one, so only a lone line is judged with the next.
  const size_t end = tail.find("\n\n", skipWhile(tail, line.size(), isGap));
  const Words all(tail.substr(0, std::min(end, kOpening)));
  const bool edits = all.mention(
      "merg*|combined|combines|consolidat*|removed|dropped|kept|keeps|retain*|preserv*|"
      "reword*|unified|deduplicat*|eliminat*|omitted|resolved");
  const bool ofText = all.mention(
      "duplicat*|redundan*|repeat*|repetit*|overlap*|wording|sentence*|both documents|"
      "both texts|both versions|originals|sources|merged version|merged text|merged document");
  const bool isShort = heading.text().size() < 50 && !(heading.text() == first.text() && line.ends_with('.'));
  if (isShort && heading.mention("what i|i made|changes made|merge notes|notes on the merge")) return true;
  if (isShort && (opensRemarks(heading) || heading.mention("change*|edits")))
    return isSetOff ? edits || ofText : edits && ofText;
  const bool speaksOfItself = first.text().starts_with(" i ") || first.text().starts_with(" ive ") ||
                              first.mention("this version|merged version|merged text|merged document|the above");
  return edits && ofText && (speaksOfItself || (isSetOff && first.mention("merg*|duplicat*|redundan*")));
}

/// Past "Here is the document:", or past a line of chat with a rule under it.
size_t afterPreamble(std::string_view text, Span span, const Rules& rules) {
  const std::string_view line = firstLine(span.of(text));
  const size_t end = span.start + line.size();
  if (startsWithIgnoringCase(line, "Output:")) return span.start + std::string_view("Output:").size();
  const Words words(line.substr(0, 200));
  const bool presents = trim(line).ends_with(':')
                            ? words.mention("here|heres|below is|merged|combined")
                            : words.mention("here is|heres|below is|i merged|ive merged|i have merged") &&
                                  line.size() < 200 && !contains(line, '#') && rules.atStart({end, span.end}) &&
                                  words.mention("merged|combined");
  return presents ? end : span.start;
}

}  // namespace

Span trimmed(std::string_view text, Span span) {
  const size_t start = skipWhile(text.substr(0, span.end), span.start, isGap);
  return {start, std::max(start, skipBackWhile(text, span.end, isGap))};
}

Framed withoutFraming(const Reply& reply, Span span, std::string_view sources) {
  const std::string_view text = reply.text();
  const Rules rules(reply);
  Span document{afterPreamble(text, span, rules), span.end};
  const auto afterRule = document.start > span.start ? rules.atStart(document) : std::nullopt;
  // "---" with a key right below it opens front matter.
  const bool isFramed = afterRule && !(byteAt(text, *afterRule) == '\n' && isLower(byteAt(text, *afterRule + 1)));
  if (isFramed) document.start = *afterRule;
  document = trimmed(text, document);

  const std::string lowerSources = lowercase(sources);
  const std::string_view all = document.of(text);
  Span remarks;
  for (size_t gap = all.find("\n\n", all.size() - std::min(all.size(), kLongestRemarks)); gap != kNowhere;) {
    const size_t start = skipWhile(all, gap, isGap);
    const std::string_view tail = all.substr(start);
    gap = all.find("\n\n", start);
    const Span body{document.start, document.start + start};
    const size_t lineBelow = isRule(firstLine(tail)) ? skipWhile(tail, firstLine(tail).size(), isGap) : 0;
    const std::string_view words = tail.substr(lineBelow);
    const bool isSetOff =
        lineBelow > 0 || rules.atEnd(body) || (all.starts_with("```") && trim(body.of(text)).ends_with("```"));
    const bool closesFrame = isFramed && isSetOff && !contains(words, "\n---");
    const bool isChat = offersHelp(words) || reportsOnEditing(words, isSetOff);
    if (words.empty() || (!isChat && !closesFrame)) continue;
    // Where no word gives a remark away, it is the part that has next to nothing from the sources.
    const double share = shareFrom(lowerSources, words);
    if (isChat ? share > 0.7 : share > 0.25 || shareFrom(lowerSources, body.of(text)) < 0.7) continue;
    remarks = spanOf(words, text);
    document.end = body.end;
    break;
  }
  if (isFramed || remarks.size() > 0) document.end = rules.atEnd(document).value_or(document.end);
  return {trimmed(text, document), remarks};
}

}  // namespace thoughtgraph::reading
