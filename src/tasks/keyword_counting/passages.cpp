#include "passages.h"

#include <algorithm>

#include "../../core/json.h"
#include "../../text/letters.h"
#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../../text/sentences.h"

namespace thoughtgraph {
namespace {

size_t nextWordCharacter(std::string_view text, size_t at) {
  while (at < text.size() && !isWordCharacter(characterAt(text, at).code)) at += characterAt(text, at).size;
  return at;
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

std::string lossInPassages(std::string_view text, const std::vector<std::string_view>& passages) {
  size_t at = nextWordCharacter(text, 0);
  const auto lostFromHere = [&] {
    while (at > 0 && isAlphanumeric(text[at - 1])) --at;
    return "The pieces leave out or change the text from \"" + excerpt(text.substr(at, 200)) + "\".";
  };
  for (const std::string_view passage : passages) {
    for (size_t in = nextWordCharacter(passage, 0); in < passage.size();) {
      if (at == text.size()) return "The pieces add \"" + excerpt(passage.substr(in, 200)) + "\" to the text.";
      const Character written = characterAt(passage, in);
      const Character wanted = characterAt(text, at);
      if (folded(written.code) != folded(wanted.code)) return lostFromHere();
      in = nextWordCharacter(passage, in + written.size);
      at = nextWordCharacter(text, at + wanted.size);
    }
  }
  return at < text.size() ? lostFromHere() : "";
}

}  // namespace thoughtgraph
