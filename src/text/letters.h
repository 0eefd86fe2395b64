#pragma once

#include <string>
#include <string_view>

/// What kind of character a code point is, and when two spellings are one, by Unicode's data.
namespace thoughtgraph {

/// A letter, a digit or a combining mark.
bool isWordCharacter(char32_t code);

/// A word character of a script in which words do not end at spaces: Chinese, Japanese, Korean, Thai, Lao, Khmer,
/// Burmese, Tibetan.
bool isUnspaced(char32_t code);

/// Part of the character before it: an accent, a vowel sign, the rest of a Hangul syllable.
bool isCombining(char32_t code);

/// Invisible, and so neither a letter nor the end of a word: a soft hyphen, a zero-width space or joiner, a variation
/// selector, a direction mark.
bool isIgnorable(char32_t code);

bool isWhiteSpace(char32_t code);

bool isCapital(char32_t code);
bool isSmallLetter(char32_t code);

/// The lower case of a capital; any other character as it is. Turkish İ gives i.
char32_t lowerCaseOf(char32_t code);

/// The character that stands for all its variants: lower case, of ordinary width, and one kind of space, apostrophe and
/// hyphen. Only `foldedText` knows the spellings that take several characters.
char32_t folded(char32_t code);

/// The key under which two spellings are one: the graphemes of the text (see graphemes.h) in lower case, with each run
/// of white space as one space, and none at the ends. Its accents are decomposed, so compare it only with other keys.
std::string foldedText(std::string_view text);

/// The same key, with capitals kept.
std::string normalisedText(std::string_view text);

}  // namespace thoughtgraph
