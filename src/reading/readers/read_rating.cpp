#include "../../core/json.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../clean/tags.h"
#include "../readers.h"
#include "../reply.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr size_t kLongestSection = 1200;

/// A number as a rating is written: "7", "7,5", "seven", "7/10", "7 out of 10", "70%", or the range "7-8".
struct Figure {
  double value = 0;
  Span span;
  std::optional<double> outOf;
  bool isRange = false;
};

std::optional<NumberToken> amountAt(std::string_view text, size_t at) {
  const size_t wordEnd = skipWhile(text, at, isLetter);
  if (const auto spelled = numberInWords(text.substr(at, wordEnd - at))) return NumberToken{*spelled, wordEnd};
  auto amount = numberAt(text, at);
  if (amount && byteAt(text, amount->end) == ',' && skipWhile(text, amount->end + 1, isDigit) == amount->end + 2) {
    amount = {amount->value + ((text[amount->end + 1] - '0') / 10.0), amount->end + 2};
  }
  return amount && !isLetter(byteAt(text, amount->end)) ? amount : std::nullopt;
}

std::optional<Figure> figureAt(std::string_view text, size_t at) {
  const auto amount = at < text.size() ? amountAt(text, at) : std::nullopt;
  if (!amount) return std::nullopt;
  Figure figure{amount->value, {at, amount->end}};
  const size_t next = skipWhile(text, amount->end, isBlank);
  const auto after = [&](std::string_view link) -> std::optional<NumberToken> {
    if (!startsWithIgnoringCase(text.substr(next), link)) return std::nullopt;
    const auto second = amountAt(text, skipWhile(text, next + link.size(), isBlank));
    if (second) figure.span.end = second->end;
    return second;
  };
  for (const char* link : {"/", "out of ", "(out of ", "of ", "points out of "}) {
    if (const auto whole = after(link)) figure.outOf = whole->value;
  }
  figure.isRange = (next == amount->end && after("-")) || after("to ") || after("or ");
  if (byteAt(text, next) == '%') figure = {figure.value, {at, next + 1}, 100};
  return figure;
}

bool isAnnounced(std::string_view text, size_t at) {
  return Words(before(text, at, 32))
      .endWith(
          "score|rating|score is|rating is|score of|rating of|it|it a|it an|this a|this an|give|say|rate|so|so a|"
          "earns a|earns an|gets a|gets an|deserves a|deserves an|scores|scores a|scores an");
}

/// The rating in a stretch of prose: one that it announces, else a fraction, else (if `anyNumber`) its only number.
std::optional<Figure> ratingIn(std::string_view text, Span span, bool anyNumber) {
  text = text.substr(0, span.end);
  std::optional<Figure> announced;
  std::optional<Figure> fraction;
  std::optional<Figure> plain;
  size_t count = 0;
  for (size_t at = span.start; at < text.size(); ++at) {
    const char previous = at == span.start ? ' ' : text[at - 1];
    if (isWordByte(previous) || previous == '.' || !(isDigit(text[at]) || text[at] == '-')) continue;
    const auto figure = figureAt(text, at);
    if (!figure) continue;
    at = figure->span.end - 1;
    if (figure->isRange) continue;
    const std::string_view rest = text.substr(at + 1, 3);
    const std::string_view restOfLine = rest.substr(0, rest.find('\n'));
    const bool closesLine = previous == '(' && (restOfLine == ")" || restOfLine == ").");
    if (closesLine || isAnnounced(text, figure->span.start)) announced = figure;
    if (figure->outOf && text[at] != '%') fraction = figure;
    if (!isLetter(byteAt(text, skipWhile(text, at + 1, isBlank)))) plain = figure;
    ++count;
  }
  return announced ? announced : fraction ? fraction : anyNumber && count == 1 ? plain : std::nullopt;
}

/// A tag's rating is the number that it starts with, unless that begins a sentence: "3 clauses repeat, so 7/10".
std::optional<Figure> ratingInTag(std::string_view text, Span content) {
  text = text.substr(0, content.end);
  const auto leading =
      figureAt(text, skipWhile(text, content.start, [](char c) { return isGap(c) || isQuote(c) || c == '['; }));
  const bool beginsSentence =
      leading && !leading->outOf && isLetter(byteAt(text, skipWhile(text, leading->span.end, isBlank)));
  if (leading && !beginsSentence) return leading;
  const auto inProse = ratingIn(text, content, true);
  return inProse || !leading || !isDigit(text[leading->span.start]) ? inProse : leading;
}

std::vector<Figure> taggedRatings(std::string_view text, std::string_view label) {
  std::vector<Figure> figures;
  for (const Tag& tag : tagsNamed(text, label)) {
    if (tag.closing) continue;
    const std::string_view near = text.substr(tag.span.end, kLongestSection);
    const Span content{tag.span.end, tag.span.end + std::min(near.find('<'), near.size())};
    if (const auto figure = ratingInTag(text, content)) figures.push_back(*figure);
  }
  return figures;
}

/// The figure right after a label: "Retained information (0-10): 9".
std::optional<Figure> figureAfter(std::string_view text, size_t at) {
  text = text.substr(0, std::min(text.size(), at + 80));
  while (at < text.size()) {
    const size_t wordEnd = skipWhile(text, at, isLetter);
    if (text[at] == '(' && contains(text.substr(at), ')') && !ratingIn(text, {at, text.find(')', at)}, false)) {
      at = text.find(')', at) + 1;
    } else if (isWordAmong(text.substr(at, wordEnd - at),
                           " score rating information info content level is of a an at as gets ")) {
      at = wordEnd;
    } else if (isGap(text[at]) || isQuote(text[at]) || isAnyOf(text[at], ":=|>]_(") ||
               (text[at] == '-' && !isDigit(byteAt(text, at + 1)))) {
      ++at;
    } else {
      break;
    }
  }
  const auto figure = figureAt(text, at);
  if (!figure || figure->outOf) return figure;
  const size_t next = skipWhile(text, figure->span.end, isBlank);
  const std::string_view word = text.substr(next, skipWhile(text, next, isLetter) - next);
  const bool numbersItem = startsLine(text, at) && afterBullet(text, at) > at;
  return numbersItem || !(word.empty() || isWordAmong(word, " and because as since while but with points "))
             ? std::nullopt
             : figure;
}

/// The figure right before a label: "8/10 for redundancy".
std::optional<Figure> figureBefore(std::string_view text, size_t at) {
  const std::string_view lead = before(text, at, 24);
  for (const std::string_view link : {" for ", " on ", " for information "}) {
    if (!lead.ends_with(link)) continue;
    const size_t end = at - link.size();
    for (size_t start = at - lead.size(); start < end; ++start) {
      const auto figure = isWordByte(byteAt(text, start - 1)) ? std::nullopt : figureAt(text, start);
      if (figure && figure->span.end == end) return figure;
    }
  }
  return std::nullopt;
}

/// Where each of the names stands as a word.
std::vector<Span> mentionsOf(std::string_view text, const std::vector<std::string>& names) {
  std::vector<Span> mentions;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!isWordByte(text[at]) || isWordByte(byteAt(text, at - 1))) continue;
    for (const std::string& name : names) {
      const auto end = nameEnd(text, at, name);
      if (!end || byteAt(text, at - 1) == '/') continue;
      mentions.push_back({at, *end});
      at = *end - 1;
      break;
    }
  }
  return mentions;
}

/// The cell below a label that heads a table's column.
std::optional<Figure> figureBelow(std::string_view text, size_t at) {
  const std::string_view lead = before(text, at, 200);
  const std::string_view header = lead.substr(lead.rfind('\n') + 1);
  if (!header.starts_with('|')) return std::nullopt;
  const std::string_view near = text.substr(0, std::min(text.size(), at + 400));
  const size_t rule = lineEnd(near, at) + 1;
  if (rule >= near.size() || !contains(Span{rule, lineEnd(near, rule)}.of(near), "--")) return std::nullopt;
  size_t cell = lineEnd(near, rule);
  for (auto bars = std::ranges::count(header, '|'); bars > 0; --bars) {
    cell = near.find('|', cell + 1);
    if (cell == kNowhere) return std::nullopt;
  }
  return figureAt(text, skipWhile(near, cell + 1, isBlank));
}

std::vector<Figure> labelledRatings(std::string_view text, const std::vector<std::string>& labels,
                                    const std::vector<std::string>& rivals) {
  const std::vector<Span> mentions = mentionsOf(text, labels);
  std::vector<Figure> figures;
  for (const Span& mention : mentions) {
    auto figure = figureBefore(text, mention.start);
    if (!figure) figure = figureBelow(text, mention.start);
    if (!figure) figure = figureAfter(text, mention.end);
    if (figure) figures.push_back(*figure);
  }
  if (!figures.empty()) return figures;

  // The label heads a section, and the rating stands somewhere in it.
  const std::vector<Span> others = mentionsOf(text, rivals);
  for (size_t i = 0; i < mentions.size(); ++i) {
    const auto rival = std::ranges::upper_bound(others, mentions[i].start, {}, &Span::start);
    const size_t end = std::min({mentions[i].end + kLongestSection, rival == others.end() ? text.size() : rival->start,
                                 i + 1 < mentions.size() ? mentions[i + 1].start : text.size()});
    if (const auto figure = ratingIn(text, {mentions[i].end, std::max(end, mentions[i].end)}, false))
      figures.push_back(*figure);
  }
  return figures;
}

}  // namespace

Found<double> readRating(std::string_view text, const std::vector<std::string>& labels, bool alone, RatingScale scale,
                         const std::vector<std::string>& rivals) {
  const Reply reply(text);
  const std::string_view clean = reply.text();
  const std::string what = labels.empty() ? "rating" : "rating for " + labels.front();
  Notes notes;
  std::vector<Figure> figures;
  for (const std::string& label : labels) {
    if (figures.empty()) figures = taggedRatings(clean, label);
  }
  const bool isTagged = !figures.empty();
  if (!isTagged) {
    if (!labels.empty()) notes.push_back({"missing_tag", "The rating is not in <" + labels.front() + ">."});
    figures = labelledRatings(clean, labels, rivals);
  }
  if (figures.empty() && alone && !isRefusal(clean)) {
    if (const auto figure = ratingInTag(clean, {afterBullet(clean, skipWhile(clean, 0, isGap)), clean.size()}))
      figures.push_back(*figure);
  }
  if (figures.empty()) return reply.missing<double>(what);

  const Figure& figure = figures.back();
  const std::string written = excerpt(figure.span.of(clean));
  // "<Score>1" may be the start of "<Score>10</Score>".
  if (isTagged && figure.span.end == clean.size() && !figure.outOf && figure.value > 0 &&
      figure.value * 10 <= scale.max) {
    return reply.cutOff<double>("The " + what + " is cut off.", figure.span);
  }
  if (figure.isRange) return Found<double>::nothing("The " + what + " is a range, " + written + ".");
  // "Redundancy: 5%" measures something; it may well mean a high rating.
  if (written.ends_with('%') && scale.max != 100)
    return Found<double>::nothing("The " + what + " is a percentage, " + written + ".");
  const bool rescaled = figure.outOf && *figure.outOf != scale.max;
  const double rating = rescaled ? figure.value * scale.max / *figure.outOf : figure.value;
  if (!(rating >= scale.min && rating <= scale.max)) {
    return Found<double>::nothing("The " + what + ", " + written + ", is off the scale of " + formatNumber(scale.min) +
                                  " to " + formatNumber(scale.max) + ".");
  }
  if (rescaled) notes.push_back({"reshaped", written + " was read as " + formatNumber(rating) + "."});
  if (std::ranges::any_of(figures, [&](const Figure& other) { return other.value != figure.value; })) {
    notes.push_back({"several_answers", "The reply holds more than one " + what + "; the last was taken."});
  }
  return reply.found(rating, figure.span, std::move(notes));
}

}  // namespace thoughtgraph
