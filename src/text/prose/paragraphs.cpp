#include "paragraphs.h"

#include <algorithm>

#include "../../core/text.h"
#include "../letters.h"
#include "lexicon.h"

namespace thoughtgraph::prose {
namespace {

constexpr size_t kShortestWrappedLine = 40;

bool isUnfinished(std::string_view line) {
  return line.size() >= kShortestWrappedLine && !contains(".!?:;|", line.back()) && !line.starts_with('#') &&
         !line.ends_with(".\"") && !line.ends_with(".”") && !line.ends_with("。") && !line.ends_with("**");
}

/// Whether the text breaks its lines at a margin, so that a capital does not show a new start.
bool hasMargin(const std::vector<std::string_view>& lines) {
  size_t longLines = 0;
  size_t wrapped = 0;
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    if (lines[i].size() < kShortestWrappedLine) continue;
    ++longLines;
    if (isUnfinished(lines[i]) && !lines[i + 1].empty() && isLower(lines[i + 1].front())) ++wrapped;
  }
  return wrapped >= 3 && 5 * wrapped >= longLines;
}

/// Whether `next` goes on with a sentence that was wrapped at the end of `line`.
bool isWrapped(std::string_view line, std::string_view next, bool isAtMargin) {
  if (!isUnfinished(line) || next.empty() || contains("#|>", next.front())) return false;
  const std::string_view word = next.substr(0, next.find(' '));
  const std::string_view lastWord = line.substr(line.rfind(' ') + 1);
  const Role last = meaningOf(foldedText(lastWord)).role;
  // "thirty" and "(30) days", or "Section" and "4.".
  const bool isNumberNext = isDigit(word.front()) || (word.size() > 1 && word.front() == '(' && isDigit(word[1]));
  if (isNumberNext && (last == Role::Reference || last == Role::Month)) return true;
  if (isNumberNext && word.front() == '(' && (last == Role::Numeral || last == Role::Vague)) return true;
  const bool isShort = word.size() <= 4 || (word.size() <= 6 && (word.front() == '(' || isDigit(word.front())));
  if (isShort && (word.ends_with('.') || word.ends_with(')')) && !(line.back() == ',' && isDigit(word.front())))
    return false;
  // "1.4" alone on its line labels what follows.
  if (word == next && word.size() <= 5 && isDigit(word.front()) && contains(word, '.')) return false;
  if (word == "-" || word == "*" || word == "+" || word.starts_with("•")) return false;
  if (isLower(next.front())) return isAtMargin || isAlphanumeric(line.back()) || line.back() == ',';
  if (isDigit(next.front())) return line.back() == ',' || (isAtMargin && !contains(word, '.') && word != next);
  if (isDigit(line.back()) && meaningOf(foldedText(word)).role == Role::Month) return true;
  constexpr size_t kShortestFullLine = 60;
  return isAtMargin && (line.size() >= kShortestFullLine || last == Role::Filler);
}

}  // namespace

std::vector<Span> paragraphsOf(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) line = trim(line);
  const bool isAtMargin = hasMargin(lines);
  std::vector<Span> paragraphs;
  std::string_view previous;
  for (const std::string_view line : lines) {
    if (isWrapped(previous, line, isAtMargin)) {
      paragraphs.back().end = spanOf(line, text).end;
    } else if (!line.empty()) {
      paragraphs.push_back(spanOf(line, text));
    }
    previous = line;
  }
  return paragraphs;
}

}  // namespace thoughtgraph::prose
