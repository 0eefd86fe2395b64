// The readers of a split: numbered lists, or numbered pieces of text.
#include "../../core/json.h"
#include "../../core/prompt.h"
#include "../candidates/json_values.h"
#include "../candidates/loose_json.h"
#include "../candidates/number_lists.h"
#include "../choose/choose.h"
#include "../choose/cues.h"
#include "../clean/scan.h"
#include "../readers.h"

namespace thoughtgraph {
namespace {

using namespace reading;

constexpr std::string_view kPartNouns =
    " list sublist part piece chunk group subset half paragraph sentence section p s ";

struct PartName {
  std::string_view noun;
  size_t number;
  size_t end;
};

/// Reads a part's name that starts with an ordinal: "Second half".
std::optional<PartName> ordinalNameAt(std::string_view text) {
  const size_t gap = skipWhile(text, 0, isLetter);
  if (!isAnyOf(byteAt(text, gap), " _")) return std::nullopt;
  const std::string_view noun = Span{gap + 1, skipWhile(text, gap + 1, isLetter)}.of(text);
  size_t number = 0;
  for (const std::string_view ordinal : {" first ", " second ", " third ", " fourth "}) {
    ++number;
    if (isWordAmong(text.substr(0, gap), ordinal) && isWordAmong(noun, kPartNouns)) {
      return PartName{noun, number, gap + 1 + noun.size()};
    }
  }
  return std::nullopt;
}

/// "List 2", "list_2", "Part #2", "List B", "Second half" or "2", at the start of the text.
std::optional<PartName> partNameAt(std::string_view text) {
  const size_t nounEnd = skipWhile(text, 0, isLetter);
  const size_t digits = skipWhile(text, nounEnd, [](char c) { return isAnyOf(c, " _-#"); });
  const size_t end = skipWhile(text, digits, isDigit);
  if (digits > nounEnd && isUpper(byteAt(text, digits)) && !isWordByte(byteAt(text, digits + 1)) &&
      isWordAmong(text.substr(0, nounEnd), kPartNouns)) {
    return PartName{text.substr(0, nounEnd), static_cast<size_t>(text[digits] - 'A' + 1), digits + 1};
  }
  if (end == digits || end - digits > 7) return ordinalNameAt(text);
  if (nounEnd > 0 && !isWordAmong(text.substr(0, nounEnd), kPartNouns)) return std::nullopt;
  return PartName{text.substr(0, nounEnd), static_cast<size_t>(parseNumber(Span{digits, end}.of(text)).value_or(0)),
                  end};
}

std::string keyOf(const PartName& name, std::string_view noun) {
  if (noun != "List" && isWordAmong(name.noun, " paragraph sentence ")) {
    noun = toLower(name.noun[0]) == 'p' ? "Paragraph" : "Sentence";
  }
  return std::string(noun) + " " + std::to_string(name.number);
}

/// A paragraph that was written as the array of its sentences.
Value asOneText(const Value& value, Repairs& repairs) {
  if (value.items().empty() || !std::ranges::all_of(value.items(), &Value::isString)) return value;
  std::vector<std::string> sentences;
  for (const Value& item : value.items()) sentences.push_back(item.text());
  repairs.add(Repair::Wrapper);
  return join(sentences, " ");
}

/// An object of numbered parts, or an array of parts, where `part` gives each its shape.
Shape partsShape(std::string_view noun, Shape part) {
  return [noun, part = std::move(part)](const Value& value, Repairs& repairs) -> std::optional<Value> {
    Value::Object parts;
    for (const auto& [key, member] : value.members()) {
      const auto name = partNameAt(trim(key));
      auto shaped = name ? part(noun == "List" ? member : asOneText(member, repairs), repairs) : std::nullopt;
      if (name && !shaped) return std::nullopt;
      if (name) parts.emplace_back(keyOf(*name, noun), std::move(*shaped));
      if (!name || parts.back().first != key) repairs.add(name ? Repair::KeyName : Repair::StrayKey);
    }
    for (const Value& item : value.items()) {
      const bool isBareWord = item.isString() && (noun == "List" || repairs.has(Repair::BareWord));
      auto shaped =
          isBareWord ? std::nullopt : part(item.members().size() == 1 ? item.members()[0].second : item, repairs);
      if (!shaped) return std::nullopt;
      parts.emplace_back(keyOf({"", parts.size() + 1, 0}, noun), std::move(*shaped));
      repairs.add(Repair::KeyName);
    }
    return parts.empty() ? std::nullopt : std::optional<Value>(withoutRepeatedKeys(std::move(parts), repairs));
  };
}

std::optional<Value> asText(const Value& value, Repairs& repairs) {
  if (value["text"].isString()) {
    repairs.add(Repair::Wrapper);
    return asText(value["text"], repairs);
  }
  const bool isPlaceholder = trim(value.text()) == "..." || trim(value.text()) == "…";
  return value.isString() && !isPlaceholder ? std::optional<Value>(unescapeTags(value.text())) : std::nullopt;
}

struct Heading {
  PartName name;
  size_t start;
  size_t content;
};

/// Each "List 1:" or "Paragraph 2" that starts a line, or that follows a list on its line.
std::vector<Heading> headingsOf(std::string_view text) {
  std::vector<Heading> headings;
  const auto isPadding = [](char c) { return isBlank(c) || isQuote(c) || isAnyOf(c, ",|"); };
  for (size_t at = 0; at < text.size(); at = std::min(text.find_first_of("\n]", at), text.size()) + 1) {
    if (text[at] == '\n') continue;
    const size_t start = skipWhile(text, afterBullet(text, at), isPadding);
    const auto name = partNameAt(text.substr(start, 40));
    if (!name || name->noun.size() < 2) continue;
    size_t content = skipWhile(text, start + name->end, [](char c) { return isBlank(c) || isQuote(c); });
    if (const size_t close = text.substr(content, 40).find(')'); byteAt(text, content) == '(' && close != kNowhere)
      content += close + 1;
    if (content < text.size() && !isAnyOf(text[content], ":=-|.\n")) continue;
    headings.push_back({*name, at, skipWhile(text, std::min(content + 1, text.size()), isGap)});
  }
  return headings;
}

using SectionReader = std::function<std::optional<Candidate>(Span section, bool isLast)>;

/// Each run of headings whose numbers rise, with what stands under them.
Candidates sections(std::string_view text, std::string_view noun, const SectionReader& read) {
  const std::vector<Heading> headings = headingsOf(text);
  Candidates runs;
  for (size_t i = 0; i < headings.size();) {
    Candidate run{{}, {headings[i].start, headings[i].content}};
    run.repairs.add(Repair::Layout);
    Value::Object parts;
    for (bool isLast = false; !isLast; ++i) {
      const bool hasNext = i + 1 < headings.size();
      isLast = !hasNext || headings[i + 1].name.number <= headings[i].name.number;
      const size_t end = hasNext ? headings[i + 1].start : text.size();
      const auto part = read({std::min(headings[i].content, end), end}, isLast);
      if (!part || part->ending != Ending::Complete) run.ending = part ? part->ending : Ending::CutOff;
      if (part) parts.emplace_back(keyOf(headings[i].name, noun), part->value);
      run.span.end = part ? part->span.end : end;
    }
    run.value = std::move(parts);
    runs.push_back(std::move(run));
  }
  return runs;
}

/// Makes one candidate of neighbours whose numbers run on: {"List 1": [1]} {"List 2": [2]}.
Candidates joinedNeighbours(Candidates candidates, std::string_view text) {
  const auto numberOf = [](const Value::Member& part) { return partNameAt(part.first).value_or(PartName{}).number; };
  Candidates joined;
  for (size_t i = 0; i < candidates.size();) {
    Candidate run = std::move(candidates[i]);
    Value::Object parts = run.value.members();
    for (++i; i < candidates.size() && !parts.empty() && run.ending == Ending::Complete; ++i) {
      const Candidate& next = candidates[i];
      const Value::Object& more = next.value.members();
      const bool isNear = next.span.start >= run.span.end && next.span.start - run.span.end < 40;
      const bool runsOn =
          more.empty() ? next.ending == Ending::CutOff && trim(Span{run.span.end, next.span.start}.of(text)).size() < 2
                       : numberOf(more.front()) == numberOf(parts.back()) + 1;
      if (!isNear || !runsOn) break;
      parts.insert(parts.end(), more.begin(), more.end());
      run.span.end = next.span.end;
      run.ending = next.ending;
      run.repairs.add(Repair::Braces);
    }
    if (parts.size() > run.value.members().size()) run.value = withoutRepeatedKeys(std::move(parts), run.repairs);
    joined.push_back(std::move(run));
  }
  return joined;
}

Found<Value> chooseParts(const Reply& reply, std::string_view noun, Shape part, const SectionReader& section,
                         const std::string& what) {
  Candidates candidates = jsonValues(reply, partsShape(noun, std::move(part)), sections(reply.text(), noun, section));
  return choose(reply, joinedNeighbours(std::move(candidates), reply.text()), what);
}

}  // namespace

Found<Value> readListParts(std::string_view text) {
  const Reply reply(text);
  const auto firstList = [&](Span section, bool /*isLast*/) -> std::optional<Candidate> {
    const CleanText clean(section.of(reply.text()));
    Candidates lists = numberLists(clean, true);
    if (lists.empty()) return std::nullopt;
    lists[0].span.end = section.start + clean.inReply(lists[0].span).end;
    return lists[0];
  };
  return chooseParts(reply, "List", asNumberList, firstList, "set of numbered lists");
}

Found<Value> readTextParts(std::string_view text, std::string_view noun) {
  const Reply reply(text);
  const auto paragraph = [&](Span section, bool isLast) -> std::optional<Candidate> {
    std::string_view words = section.of(reply.text());
    if (isLast) words = words.substr(0, std::min(words.find("\n\n"), words.find("\n```")));
    words = trim(words);
    if (words.ends_with("\n---")) words = trim(words.substr(0, words.size() - 3));
    const bool runsToEnd = isLast && trim(section.of(reply.text())).size() == words.size();
    if (words.size() > 2 && isQuote(words[0])) {
      const size_t close = words.find_last_not_of(",} \n");
      const bool quotesAll = close > 0 && words[close] == words[0] && words.find(words[0], 1) == close;
      if (quotesAll) words = words.substr(1, close - 1);
    }
    if (words.empty()) return std::nullopt;
    const Span span = spanOf(words, reply.text());
    return Candidate{
        unescapeTags(reply.clean().inReply(span).of(text)), span,
        runsToEnd && (isWordByte(words.back()) || words.back() == ',') ? Ending::CutOff : Ending::Complete};
  };
  return chooseParts(reply, noun, asText, paragraph, "set of numbered pieces of text");
}

}  // namespace thoughtgraph
