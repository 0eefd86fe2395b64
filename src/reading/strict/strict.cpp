#include "strict.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/numbers.h"
#include "../../core/text.h"

namespace thoughtgraph::strict {
namespace {

using Lines = std::vector<std::string_view>;
constexpr size_t npos = std::string_view::npos;

void keepBracketed(Lines& lines) {
  std::erase_if(lines, [](std::string_view line) { return !contains(line, '[') || !contains(line, ']'); });
}

void dropBeforeLastOutput(Lines& lines) {
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [](auto line) { return contains(line, "Output"); });
  if (last != lines.rend()) lines.erase(lines.begin(), std::prev(last.base()));
}

std::string_view afterFirstOutput(std::string_view reply) {
  constexpr std::string_view kLabel = "Output:";
  const size_t label = reply.find(kLabel);
  return trim(label == npos ? reply : reply.substr(label + kLabel.size()));
}

bool isBareIntegers(std::string_view line) {
  return std::ranges::all_of(split(line, ','), [](std::string_view item) {
    return item.find_first_of(".eE") == npos && parseNumber(trim(item)).has_value();
  });
}

Found<std::string> firstList(const Lines& lines, std::string_view reply) {
  if (lines.empty()) return Found<std::string>::nothing("No line of the reply holds a list.");
  std::string_view list = lines.front();
  const bool bare = !contains(list, '[');
  if (!bare) {
    const size_t open = list.find('[');
    const size_t close = list.find(']');
    if (close < open)
      return Found<std::string>::nothing("The first line with brackets closes one before it opens one.");
    list = list.substr(open, close + 1 - open);
  }
  Found<std::string> found{bare ? "[" + std::string(list) + "]" : std::string(list), spanOf(list, reply)};
  if (lines.size() > 1) {
    found.notes.push_back({"several_answers", "Several lines hold a list; the first was taken.", found.span});
  }
  if (!parseNumbers(*found.value)) {
    found.notes.push_back({"no_answer", "What stands in the brackets is not a list of numbers.", found.span});
  }
  return found;
}

/// The members whose key holds one of `words`. `convert` gives null for a value of the wrong kind.
template <typename Convert>
Found<Value> partsOf(const Value& object, Span span, const std::vector<std::string>& words, Convert convert) {
  Found<Value> found{std::nullopt, span};
  Value::Object parts;
  for (const auto& [key, value] : object.members()) {
    const bool named = std::ranges::any_of(words, [&name = key](const auto& word) { return contains(name, word); });
    const Value part = named ? convert(value) : Value();
    if (named && part.isNull()) return Found<Value>::nothing("\"" + excerpt(key) + "\" holds the wrong kind of value.");
    if (named) {
      parts.emplace_back(key, part);
    } else {
      found.notes.push_back({"unexpected_key", "The key \"" + excerpt(key) + "\" was passed over.", span});
    }
  }
  if (parts.empty()) {
    found.notes.push_back({"no_answer", "No key of the object holds \"" + join(words, "\" or \"") + "\".", span});
  } else {
    found.value = Value(std::move(parts));
  }
  return found;
}

}  // namespace

Found<std::string> generatedList(std::string_view reply) {
  Lines lines = split(trim(reply), '\n');
  keepBracketed(lines);
  dropBeforeLastOutput(lines);
  return firstList(lines, reply);
}

Found<std::string> aggregatedList(std::string_view reply) {
  Lines lines = split(trim(reply), '\n');
  dropBeforeLastOutput(lines);
  Lines lists = lines;
  keepBracketed(lists);
  if (lists.empty()) std::ranges::copy_if(lines, std::back_inserter(lists), isBareIntegers);
  return firstList(lists, reply);
}

Found<std::string> lastObject(std::string_view reply) {
  const std::string_view text = afterFirstOutput(reply);
  const size_t open = text.rfind('{');
  const size_t close = text.rfind('}');
  if (open == npos || close == npos || close < open)
    return Found<std::string>::nothing("The reply holds no JSON object.");
  const std::string_view object = text.substr(open, close + 1 - open);
  if (!tryParseJson(object)) return Found<std::string>::nothing("The last object in the reply is not valid JSON.");
  return {std::string(object), spanOf(object, reply)};
}

Found<Value> listParts(std::string_view reply) {
  const size_t open = reply.find('{');
  const size_t close = reply.rfind('}');
  if (open == npos || close == npos || close < open) return Found<Value>::nothing("The reply holds no JSON object.");
  const Span span{open, close + 1};
  const auto object = tryParseJson(span.of(reply));
  if (!object) return Found<Value>::nothing("The text between the outer braces is not valid JSON.");
  return partsOf(*object, span, {"List"}, [](const Value& value) {
    const auto numbers = parseNumbers(value.isString() ? value.text() : toJson(value));
    return numbers ? Value::arrayOf(*numbers) : Value();
  });
}

Found<Value> textParts(std::string_view reply) {
  Found<Value> object = lastObject(reply).map(parseJson);
  if (!object.value) return object;
  return partsOf(*object.value, object.span, {"Paragraph", "Sentence"},
                 [](const Value& value) { return value.isString() ? value : Value(); });
}

Found<std::string> taggedText(std::string_view reply, std::string_view tag) {
  const std::string opening = "<" + std::string(tag) + ">";
  const std::string closing = "</" + std::string(tag) + ">";
  std::string_view text = afterFirstOutput(reply);
  const size_t open = text.rfind(opening);
  const size_t close = text.rfind(closing);
  const size_t start = open == npos ? 0 : open + opening.size();
  const size_t end = std::min(close, text.size());
  text = trim(text.substr(start, end - std::min(start, end)));
  if (text.empty()) return Found<std::string>::nothing("The reply holds no text for " + opening + ".");

  Found<std::string> found{std::string(text), spanOf(text, reply)};
  if (open == npos || close == npos) {
    found.notes.push_back({"missing_tag", "The reply has no " + (open == npos ? opening : closing) + ".", found.span});
  }
  return found;
}

Found<double> rating(std::string_view reply, std::string_view tag) {
  Found<std::string> tagged = taggedText(reply, tag);
  std::optional<Span> last;
  size_t count = 0;
  for (size_t at = tagged.span.start; at < tagged.span.end; ++at) {
    if (!isDigit(reply[at])) continue;
    const size_t start = at;
    const auto skipDigits = [&] {
      while (at < tagged.span.end && isDigit(reply[at])) ++at;
    };
    skipDigits();
    if (at + 1 < tagged.span.end && reply[at] == '.' && isDigit(reply[at + 1])) ++at;
    skipDigits();
    last = Span{start, at};
    ++count;
  }
  const auto number = last ? parseNumber(last->of(reply)) : std::nullopt;
  if (!number) return Found<double>::nothing("The reply holds no number for <" + std::string(tag) + ">.");
  Found<double> found{number, *last, std::move(tagged.notes)};
  if (count > 1) found.notes.push_back({"several_answers", "Several numbers stand there; the last was taken.", last});
  return found;
}

Found<bool> verdict(std::string_view reply, std::string_view tag) {
  Found<std::string> tagged = taggedText(reply, tag);
  const std::string word = lowercase(tagged.value.value_or(""));
  if (word != "yes" && word != "no")
    return Found<bool>::nothing("<" + std::string(tag) + "> holds neither yes nor no.");
  return {word == "yes", tagged.span, std::move(tagged.notes)};
}

}  // namespace thoughtgraph::strict
