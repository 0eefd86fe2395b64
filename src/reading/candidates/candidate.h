#pragma once

#include <cstdint>
#include <vector>

#include "../../core/note.h"
#include "../../core/value.h"

namespace thoughtgraph::reading {

enum class Repair : uint8_t {
  Quotes,
  BareWord,
  Comment,
  Comma,
  LineBreak,
  Braces,
  Sum,
  Thousands,
  NumberAsText,
  RepeatedKey,
  Literal,
  Wrapper,
  Layout,
  KeyName,
  StrayKey,
  Digits,
  Rounded,
  Spelling,
  Bare,
  Renamed,
  NullMember,
};

class Repairs {
 public:
  void add(Repair repair) { bits_ |= 1U << static_cast<unsigned>(repair); }
  void add(Repairs others) { bits_ |= others.bits_; }
  bool has(Repair repair) const { return ((bits_ >> static_cast<unsigned>(repair)) & 1U) != 0; }

  /// A note for each repair.
  Notes notes(Span span) const;

 private:
  uint32_t bits_ = 0;
};

enum class Ending : uint8_t {
  Complete,
  Elided,  ///< an ellipsis stands for some of it
  CutOff,  ///< it stops before its end
};

/// Something in a reply that has the form of an answer.
struct Candidate {
  Value value;  ///< as far as it goes
  Span span;    ///< in the clean text
  Ending ending = Ending::Complete;
  Repairs repairs;
  bool needsLabel = false;  ///< it is too slight to be an answer unless the reply calls it one
  bool isUnclosed = false;  ///< the reply ends where its last brace should stand
};
using Candidates = std::vector<Candidate>;

}  // namespace thoughtgraph::reading
