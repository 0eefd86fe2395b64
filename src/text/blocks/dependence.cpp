#include "dependence.h"

#include <algorithm>

#include "../../core/text.h"
#include "lines.h"

namespace thoughtgraph::blocks {
namespace {

bool startsWithPronoun(std::string_view text) {
  constexpr size_t kLongest = 120;
  return text.size() <= kLongest &&
         contains(" He She It They His Her Their Er Sie Ils Elle Elles Él Ella Ellos Он Она Они ",
                  " " + std::string(text.substr(0, text.find(' '))) + " ");
}

/// Lines of comma- or tab-separated values.
bool haveTheSameColumns(std::string_view a, std::string_view b) {
  return std::ranges::any_of(std::string_view(",;\t"), [&](char separator) {
    const auto count = std::ranges::count(a, separator);
    return count > 0 && count == std::ranges::count(b, separator) && !contains(a, std::string{separator, ' '});
  });
}

}  // namespace

void attachDependents(std::string_view text, std::vector<Block>& blocks) {
  const auto followsClosely = [&](size_t i) {
    return i > 0 && std::ranges::count(Span{blocks[i - 1].span.end, blocks[i].span.start}.of(text), '\n') <= 1;
  };
  // In a text that is one run of lines, the first line is one of them and heads no record.
  bool hasGroups = false;
  for (size_t i = 1; i < blocks.size(); ++i) hasGroups = hasGroups || !followsClosely(i);

  for (size_t i = 1, head = 0; i < blocks.size(); ++i) {
    const std::string_view own = blocks[i].span.of(text);
    const std::string_view first = blocks[head].span.of(text);
    const bool isBeside = blocks[i].kind == Block::Kind::Paragraph && blocks[head].kind == Block::Kind::Paragraph &&
                          blocks[i].parent == blocks[head].parent && !isLeadIn(own);
    const bool answers = head + 1 == i && (first.ends_with('?') || first.ends_with("？")) && !own.ends_with('?');
    const bool isInRecord = followsClosely(i) && !endsSentence(first) && !endsSentence(own) &&
                            (haveTheSameColumns(first, own) || (hasGroups && !followsClosely(head)));
    if (isBeside && (answers || isInRecord || startsWithPronoun(own))) {
      blocks[i].parent = head;
    } else {
      head = i;
    }
  }
}

}  // namespace thoughtgraph::blocks
