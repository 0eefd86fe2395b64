#include "passages.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../core/text.h"
#include "../../text/graphemes.h"
#include "../../text/letters.h"
#include "../../text/sentences.h"

namespace thoughtgraph {
namespace {

void skipToWord(Graphemes& graphemes) {
  while (!graphemes.atEnd() && !isWordCharacter(graphemes.base())) graphemes.advance();
}

}  // namespace

size_t pieceCount(std::string_view method, std::string_view text) {
  const auto sentences = static_cast<double>(std::max<size_t>(1, sentencesOf(text).size()));
  return static_cast<size_t>(method == "gotx" ? sentences
                                              : std::clamp(parseNumber(method.substr(3)).value_or(4), 1.0, sentences));
}

std::vector<std::string_view> passagesOf(std::string_view text, size_t count) {
  const std::vector<Span> sentences = sentencesOf(text);
  if (sentences.empty()) return {trim(text)};
  count = std::clamp<size_t>(count, 1, sentences.size());
  const auto firstOf = [&](size_t passage) {
    return static_cast<size_t>(uint64_t{passage} * sentences.size() / count);
  };
  std::vector<std::string_view> passages;
  passages.reserve(count);
  for (size_t i = 0; i < count; ++i)
    passages.push_back(Span{sentences[firstOf(i)].start, sentences[firstOf(i + 1) - 1].end}.of(text));
  return passages;
}

Selection asParts(const State& whole, const std::vector<std::string_view>& passages, const std::string& noun) {
  Selection parts;
  for (const std::string_view passage : passages) {
    parts.states.push_back(whole.with(
        {{"phase", 1}, {"sub_text", passage}, {"part", noun + " " + std::to_string(parts.states.size() + 1)}}));
  }
  return parts;
}

std::string lossInPassages(std::string_view text, const std::vector<std::string_view>& passages) {
  Graphemes wanted(text);
  skipToWord(wanted);
  const auto lostFromHere = [&] {
    size_t at = wanted.span().start;
    while (at > 0 && isAlphanumeric(text[at - 1])) --at;
    return "The pieces leave out or change the text from \"" + excerpt(text.substr(at, 200)) + "\".";
  };
  for (const std::string_view passage : passages) {
    Graphemes written(passage);
    for (skipToWord(written); !written.atEnd(); skipToWord(written)) {
      if (wanted.atEnd())
        return "The pieces add \"" + excerpt(passage.substr(written.span().start, 200)) + "\" to the text.";
      if (!std::ranges::equal(written.codes(), wanted.codes(), {}, lowerCaseOf, lowerCaseOf)) return lostFromHere();
      written.advance();
      wanted.advance();
      skipToWord(wanted);
    }
  }
  return wanted.atEnd() ? "" : lostFromHere();
}

}  // namespace thoughtgraph
