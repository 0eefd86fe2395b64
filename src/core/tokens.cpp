#include "tokens.h"

#include "text.h"

namespace thoughtgraph {

size_t estimateTokens(std::string_view text) {
  constexpr size_t kLettersInToken = 5;
  size_t tokens = 0;
  size_t letters = 0;
  char previous = '\0';
  for (const char c : text) {
    if (isLetter(c)) {
      // The space before a word is part of its first token.
      if (letters++ % kLettersInToken == 0 && previous != ' ') ++tokens;
    } else {
      letters = 0;
      const bool continuesCharacter = (static_cast<unsigned char>(c) & 0xC0) == 0x80;
      if (!continuesCharacter && !(c == ' ' && previous == ' ')) ++tokens;
    }
    previous = c;
  }
  return tokens;
}

}  // namespace thoughtgraph
