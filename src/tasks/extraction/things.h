#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../../core/note.h"
#include "form.h"

/// What replies say, once code has checked it. A *thing* is what one row is about: the document, or with `each` one
/// payment. A *reading* is one reply about one stretch of a document. Spans are in bytes.
namespace thoughtgraph::extraction {

/// A value that its quote bears out.
struct Finding {
  size_t field = 0;
  Value value;
  Span quote;
};

/// What is wrong with a reply's entry for a field.
struct Fault {
  enum class Kind : uint8_t {
    Missing,      ///< there is no entry, not even null
    NotFound,     ///< the quote is not in the text
    Unsupported,  ///< the value does not follow from the quote
  };

  /// None for the quote that was to name the thing.
  std::optional<size_t> field;
  Kind kind = Kind::Missing;
  std::string reason;
  /// As the model wrote them.
  Value value;
  std::string quote;
};

struct Thing {
  /// With `each`, the words that name it. None if nothing of it could be found.
  std::optional<Span> anchor;
  std::vector<Finding> findings;
  std::vector<Fault> faults;
};
using Things = std::vector<Thing>;

/// As a state holds them.
Value toValue(const Things& things, const Form& form);
Things thingsIn(const Field& state, const Form& form, size_t textSize);

inline bool overlap(Span a, Span b) { return a.start < b.end && b.start < a.end; }

}  // namespace thoughtgraph::extraction
