#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/field.h"
#include "../../core/note.h"
#include "../../text/utf16_offsets.h"

namespace thoughtgraph::merging {

/// A stretch of one of the sources.
struct Passage {
  size_t source = 0;
  Span span;
};

/// The input of a merge, checked.
class Sources {
 public:
  enum class Preference : uint8_t { None, First, Last };

  explicit Sources(const Field& input);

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

  Value kind;
  std::string instruction;
  Preference prefer = Preference::None;

 private:
  Value documents_;
  Value texts_;
  std::vector<std::string> names_;
  std::vector<Utf16Offsets> offsets_;
};

}  // namespace thoughtgraph::merging
