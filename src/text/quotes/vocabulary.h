#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// What the finder knows of single words. They are given as `Words` spells them.
namespace thoughtgraph::quotes {

/// Words that a quote may drop or add. It may swap two of one kind, but not two links: "to" is not "from".
enum class SmallWord : uint8_t { No, Link, Article, And, Particle };
SmallWord smallWordOf(std::string_view word);

bool isNumberWord(std::string_view word);
/// Whether the word multiplies a number: "hundred", "million", "万".
bool isScale(std::string_view word);
/// Currencies count as units.
bool isUnit(std::string_view word);
bool isCurrencySign(char32_t code);
/// A number word, a Roman numeral, a month or a unit.
bool belongsToFigure(std::string_view word);

/// The digits for an English number below 100 that ends with the word `last`, else nothing.
std::string digitsOf(std::string_view before, std::string_view last);

/// Whether the word negates the one that it is joined to: "non", "un", "不".
bool isNegatingPrefix(std::string_view word);
/// The same after a word: "free", "less".
bool isNegatingSuffix(std::string_view word);
/// Negations beyond those of prose/cues.h.
bool isNegation(std::string_view word);

}  // namespace thoughtgraph::quotes
