#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/note.h"
#include "../prose/hash.h"

/// Reads Markdown or plain text as headings, clauses, list items and table rows, each knowing what it stands under.
namespace thoughtgraph::blocks {

struct Block {
  enum class Kind : uint8_t {
    Paragraph,
    Heading,
    Clause,  ///< with a label
    Item,    ///< with a bullet
    TableHeader,
    Row,
    Code,
    Continuation,  ///< a further sentence of a block that is too long to be one
  };

  Kind kind = Kind::Paragraph;
  Span span;
  /// Where its own words start, after any "##", bullet or label.
  size_t bodyStart = 0;
  /// The heading, the clause, the line that leads into a list, the table's header, or a paragraph that it depends on.
  /// It comes earlier in the text.
  size_t parent = prose::kNone;
  /// "2.1", "(b)", or empty.
  std::string label;

  Span body() const { return {bodyStart, span.end}; }
};

/// The blocks cover all of the text but white space, in order. One of more than `mostTokens` is cut into sentences.
std::vector<Block> blocksOf(std::string_view text, size_t mostTokens = prose::kNone);

/// Whether the text leads into what follows, as "The tenant shall not:" does.
bool isLeadIn(std::string_view text);

}  // namespace thoughtgraph::blocks
