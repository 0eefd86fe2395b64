#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hash.h"

namespace thoughtgraph::prose {

enum class Role : uint8_t {
  None,
  Filler,     ///< says nothing about a clause's subject
  Reference,  ///< the number after it is numbering: "Section 4"
  Qualifier,  ///< may stand between a number and its unit: "30 business days"
  Numeral,    ///< an English number word
  Vague,      ///< a number only before a unit: "one", "zwei"
  Ordinal,
  Scale,  ///< `value` is a power of ten
  Month,
  Currency,
  Unit,
};

struct Meaning {
  Role role = Role::None;
  /// A number, a month from 1, or which unit.
  uint16_t value = 0;

  bool isUnit() const { return role == Role::Currency || role == Role::Unit; }
};

/// What a folded word or sign means in a figure.
Meaning meaningOf(std::string_view word);
/// The same, by its `hashOf`.
Meaning meaningOfHash(Hash word);

/// A unit as a multiple of a smaller one: a year is 12 months.
struct Conversion {
  uint16_t unit;
  uint16_t factor;
};
Conversion conversionOf(uint16_t unit);

/// For an hour, a day, a week, a month or a year, its side of Sense::Interval.
std::optional<uint8_t> intervalOf(Meaning meaning);

/// The same for units that measure the same: money, time, mass.
uint16_t dimensionOf(uint16_t unit);

}  // namespace thoughtgraph::prose
