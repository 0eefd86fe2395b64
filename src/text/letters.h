#pragma once

#include <string>
#include <string_view>

/// What kind of character a code point is, for finding words. Small tables for the common scripts, not all of Unicode.
namespace thoughtgraph {

/// A letter, a digit or a combining mark.
bool isWordCharacter(char32_t code);

/// Of a script in which words do not end at spaces: Chinese, Japanese, Korean, Thai, Lao, Khmer, Burmese, Tibetan.
bool isUnspaced(char32_t code);

bool isWhiteSpace(char32_t code);

/// The lower case of a Latin, Greek or Cyrillic capital; any other character as it is.
char32_t lowerCaseOf(char32_t code);

/// The character that stands for all its variants: lower case, and one kind of space, apostrophe and hyphen.
char32_t folded(char32_t code);

/// The folded text, with each run of white space as one space, and none at the ends.
std::string foldedText(std::string_view text);

}  // namespace thoughtgraph
