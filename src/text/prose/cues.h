#pragma once

#include <cstddef>
#include <cstdint>

#include "scanner.h"

namespace thoughtgraph::prose {

/// What a word does to the meaning of its sentence.
enum class Sense : uint8_t {
  Plain,  ///< it names a thing or an act
  Figure,
  Party,
  Unsaid,  ///< an article, or a word that only links sentences
  Small,
  Negation,
  Denial,  ///< a negation within a word: "forbidden"
  Each,
  Only,
  Condition,
  Exception,
  Without,
  // From here on, the sides of one sense exclude each other.
  Duty,
  Conjunction,
  Tick,  ///< a box: side 0 is empty, side 1 ticked
  Bound,
  Extreme,
  Order,
  Interval,
  Days,
  Opposite,
};

/// The sides of Sense::Duty.
inline constexpr uint8_t kObliged = 0;
inline constexpr uint8_t kAllowed = 1;
inline constexpr uint8_t kAdvised = 2;
inline constexpr uint8_t kExempt = 3;

/// The side of Sense::Each that leaves some out.
inline constexpr uint8_t kSome = 1;

struct Cue {
  Sense sense = Sense::Plain;
  /// Words of one sense and side say the same. Of Sense::Opposite, sides 0 and 1 are a pair, then 2 and 3.
  uint8_t side = 0;
  size_t tokens = 1;
};

/// The longest word or phrase at a token that the meaning of a sentence may turn on.
Cue cueAt(const Tokens& tokens, size_t at);

}  // namespace thoughtgraph::prose
