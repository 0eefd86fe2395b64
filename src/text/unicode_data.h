#pragma once

#include <array>
#include <cstdint>

/// Look-ups in the tables that scripts/unicode-tables.mjs makes of Unicode's data. See letters.h for what they are for.
namespace thoughtgraph::unicode_data {

enum class Property : uint8_t { Word = 1, Cased = 2, Unspaced = 4, Combining = 8, Space = 16, Ignorable = 32 };

bool has(char32_t code, Property property);

/// The place of a combining character's class in canonical order, or 0 if it is never moved.
uint32_t combiningRankOf(char32_t code);

/// For a character outside ASCII.
char32_t lowerCaseOf(char32_t code);

/// Padded with 0.
using Decomposition = std::array<char32_t, 4>;

/// The plain characters that spell a character outside ASCII, in its case: É is E and an accent, ﬁ is fi, ß is ss.
Decomposition decompositionOf(char32_t code);

}  // namespace thoughtgraph::unicode_data
