#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/note.h"
#include "../prose/hash.h"

/// The numbers and letters by which a document names its clauses, and the references to them.
namespace thoughtgraph::blocks {

/// What may be a label at the start of a line: "2.1", "(b)", "iv.", "Article 5". Only the other lines can tell.
struct Label {
  enum class Style : uint8_t { Decimal, Letter, Roman };

  /// As a reference would cite it: "2.1", "(b)", "IV".
  std::string name;
  /// The bytes up to the text that it labels.
  size_t size = 0;
  Style style = Style::Decimal;
  /// Its last part, counted from 1.
  size_t value = 0;
  /// The same for labels that are written alike, and so stand at one level.
  prose::Hash shape = 0;
  /// Brackets or a word such as "Article" leave no doubt.
  bool isSure = false;
};

/// "(i)", "(v)" and "(x)" are read as numerals, unless `asLetter` is set.
std::optional<Label> labelAt(std::string_view line, bool asLetter = false);

/// "Section", "clause" or "§", in any language of the lexicon.
bool namesAClause(std::string_view word);

struct Reference {
  Span span;
  /// "2.1(b)" has the parts "2.1" and "(b)".
  std::vector<std::string> parts;
};

/// Those to the document's own clauses, as in "see clause 2.1(b)" or "Sections 5 and 7".
std::vector<Reference> referencesIn(std::string_view text);

}  // namespace thoughtgraph::blocks
