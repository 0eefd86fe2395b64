#include "pairs.h"

#include <utility>

#include "../choose/cues.h"
#include "../clean/scan.h"
#include "json_strings.h"
#include "loose_json.h"

namespace thoughtgraph::reading {
namespace {

constexpr size_t kLongestTerm = 80;
constexpr std::string_view kVerbs = " is was appears appeared occurs occurred mentioned named ";

struct Pair {
  Span term;
  double count;
  size_t end;
};

std::string_view wordAt(std::string_view text, size_t at) {
  return text.substr(at, skipWhile(text, at, isLetter) - at);
}

/// Past what stands between a term and its count, or `at` if nothing of the kind does.
size_t afterLink(std::string_view line, size_t at) {
  if (isAnyOf(line[at], ":=|(\t"))
    return skipWhile(line, at, [](char c) { return isAnyOf(c, ":=>|(\"") || isBlank(c); });
  if (line[at] == '-' && !isWordByte(byteAt(line, at + 1))) {
    return skipWhile(line, at, [](char c) { return isAnyOf(c, "->") || isBlank(c); });
  }
  if (line[at] == ',' && at + 1 < line.size() && skipWhile(line, at + 1, isDigit) == line.size()) return at + 1;
  size_t end = at;
  while (byteAt(line, end) == ' ' && (isWordAmong(wordAt(line, end + 1), kVerbs) || wordAt(line, end + 1) == "x")) {
    end += 1 + wordAt(line, end + 1).size();
  }
  return end == at ? at : skipWhile(line, end, isBlank);
}

/// "2", "twice", "1 + 1 = 2 times".
std::optional<NumberToken> countAt(std::string_view line, size_t at) {
  auto count = isDigit(byteAt(line, at)) ? numberAt(line, at) : std::nullopt;
  if (const auto spelled = numberInWords(wordAt(line, at))) count = {*spelled, at + wordAt(line, at).size()};
  while (count) {
    const size_t sign = skipWhile(line, count->end, isBlank);
    const auto more =
        isAnyOf(byteAt(line, sign), "+=") ? numberAt(line, skipWhile(line, sign + 1, isBlank)) : std::nullopt;
    if (!more) break;
    count = {more->value + (line[sign] == '+' ? count->value : 0), more->end};
  }
  if (!count) return std::nullopt;
  const size_t unit = skipWhile(line, count->end, isBlank);
  if (isWordAmong(wordAt(line, unit), " x time times mention mentions occurrence occurrences ")) {
    count->end = unit + wordAt(line, unit).size();
  }
  return count;
}

std::optional<Pair> pairAt(std::string_view line, size_t at, bool isFirst) {
  const auto isPadding = [](char c) { return isBlank(c) || isQuote(c) || c == '|'; };
  size_t start = skipWhile(line, at, isPadding);
  for (size_t end = start + 1; end < line.size() && end - at < kLongestTerm; ++end) {
    size_t linkEnd = afterLink(line, end);
    // "Peru is named twice and Oman once" says the verb only the first time.
    if (linkEnd == end && !isFirst && line[end] == ' ') ++linkEnd;
    if (linkEnd == end) continue;
    if (isWordAmong(wordAt(line, linkEnd), kVerbs)) linkEnd = afterLink(line, linkEnd - 1);
    const auto count = countAt(line, linkEnd);
    const Span term{start, std::max(start, skipBackWhile(line, end, isPadding))};
    const size_t next = count ? skipWhile(line, count->end, [](char c) { return isBlank(c) || isAnyOf(c, ")\""); }) : 0;
    const bool isTerm = std::ranges::any_of(term.of(line), [](char c) { return isWordByte(c) && !isDigit(c); });
    const bool isLinked = afterLink(line, end) > end || (count && isLetter(line[count->end - 1]));
    if (count && isTerm && isLinked &&
        (next == line.size() || isAnyOf(line[next], ",;.|(}-#/") || wordAt(line, next) == "and")) {
      return Pair{term, count->value, next};
    }
    // What came so far was a label, or a table's row number.
    if (isAnyOf(line[end], ":|")) start = skipWhile(line, end + 1, isPadding);
    end = std::max(line[end] == '(' ? skipWhile(line, end, [](char c) { return c == '('; }) - 1 : end, start);
  }
  return std::nullopt;
}

/// "2 x Peru".
std::optional<Pair> countFirst(std::string_view line) {
  const auto count = countAt(line, afterBullet(line, 0));
  if (!count || line[count->end - 1] != 'x') return std::nullopt;
  const Span term{skipWhile(line, count->end, isBlank), line.size()};
  const bool isTerm = term.size() > 0 && term.size() < kLongestTerm && std::ranges::none_of(term.of(line), isDigit);
  return isTerm ? std::optional(Pair{term, count->value, line.size()}) : std::nullopt;
}

std::vector<Pair> pairsOfLine(std::string_view line) {
  if (const auto pair = countFirst(line)) return {*pair};
  std::vector<Pair> pairs;
  for (size_t at = afterBullet(line, 0); const auto pair = pairAt(line, at, pairs.empty());) {
    pairs.push_back(*pair);
    at = skipWhile(line, pair->end, [](char c) { return isAnyOf(c, ",; "); });
    if (wordAt(line, at) == "and") at += 3;
    if (at == pair->end) break;
  }
  return pairs;
}

/// How a run of pairs ends, given the line after it.
Ending endingBefore(std::string_view line, bool isLastLine) {
  if (startsWithEllipsis(line.substr(afterBullet(line, 0)))) return Ending::Elided;
  const bool isItem = afterBullet(line, 0) > 0 || isAnyOf(line[0], "|-\"");
  const bool isStump = line.ends_with(':') ? !contains(line, ' ') || isItem : isItem && !line.ends_with('.');
  return isLastLine && isStump && !isAboutTheAnswer(line.substr(afterBullet(line, 0))) ? Ending::CutOff
                                                                                       : Ending::Complete;
}

}  // namespace

bool isAboutTheAnswer(std::string_view key) {
  const Words words(key.substr(0, kLongestTerm));
  const std::string_view first = words.text().substr(1, words.text().find(' ', 1) - 1);
  return isWordAmong(first,
                     " total sum step sentence paragraph line answer output result error status code note count "
                     "counts number score i there it this that explanation reasoning confidence ");
}

Candidates countedTerms(const CleanText& clean) {
  const std::string_view text = clean.text();
  Candidates runs;
  Candidate run;
  Value::Object members;
  const auto close = [&](Ending ending) {
    if (members.empty()) return;
    run.value = withoutRepeatedKeys(std::exchange(members, {}), run.repairs);
    run.ending = ending;
    run.repairs.add(Repair::Layout);
    runs.push_back(std::exchange(run, {}));
  };
  bool promisesMore = false;
  size_t runIndent = 0;
  for (size_t start = skipWhile(text, 0, isGap); start < text.size();) {
    const std::string_view line = trim(text.substr(start, lineEnd(text, start) - start));
    const size_t next = skipWhile(text, start + line.size(), isGap);
    const std::vector<Pair> pairs = pairsOfLine(line);
    const size_t indent = start - skipBackWhile(text, start, isBlank);
    if (members.empty()) runIndent = indent;
    // What is indented under a term, such as the places where it stands, does not end the run.
    if (pairs.empty() && (indent <= runIndent || startsWithEllipsis(line)))
      close(endingBefore(line, next == text.size()));
    for (const Pair& pair : pairs) {
      const Span term{start + pair.term.start, start + pair.term.end};
      if (isAboutTheAnswer(term.of(text))) continue;
      if (members.empty())
        run.span.start = term.start == start + afterBullet(line, 0) || line[0] == '|' || pair.term.end == pair.end
                             ? start
                             : term.start;
      run.span.end = start + pair.end;
      members.emplace_back(unescaped(clean.inReply(term).of(clean.reply())), pair.count);
    }
    if (!pairs.empty()) {
      const std::string_view rest = trim(line.substr(pairs.back().end));
      promisesMore = rest.starts_with(',');
      if (contains(rest, "...")) close(Ending::Elided);
    }
    start = next;
  }
  close(promisesMore ? Ending::CutOff : Ending::Complete);
  return runs;
}

}  // namespace thoughtgraph::reading
