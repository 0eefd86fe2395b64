#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/field.h"
#include "../../core/note.h"
#include "../../text/utf16_offsets.h"

namespace thoughtgraph {

/// A stretch of one of the documents.
struct Passage {
  size_t source = 0;
  Span span;
};

/// An input's `documents`, checked: each is a text, or has a name, a text and perhaps pages.
class Documents {
 public:
  explicit Documents(const Field& documents);

  size_t size() const { return texts_.items().size(); }
  /// An array of strings.
  const Value& texts() const { return texts_; }
  std::string_view text(size_t source) const { return texts_.items()[source].text(); }
  std::string_view text(const Passage& passage) const { return passage.span.of(text(passage.source)); }
  const Value& documents() const { return documents_; }

  bool isNamed(size_t source) const { return !names_[source].empty(); }
  /// "lease.pdf", or else "document 2".
  std::string name(size_t source) const;
  /// The passage's span in UTF-16 units.
  Span inUnits(const Passage& passage) const;
  /// The page, from 1, on which it starts; 0 for a source without pages.
  size_t pageOf(const Passage& passage) const;

 private:
  Value documents_;
  Value texts_;
  std::vector<std::string> names_;
  std::vector<Utf16Offsets> offsets_;
};

}  // namespace thoughtgraph
