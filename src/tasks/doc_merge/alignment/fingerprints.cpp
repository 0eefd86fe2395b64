#include "fingerprints.h"

#include <string>

#include "../../../core/text.h"
#include "../../../core/unicode.h"
#include "../../../text/letters.h"
#include "../../../text/prose/lexicon.h"
#include "../../../text/prose/likeness.h"

namespace thoughtgraph::merging {
namespace {

using prose::Hash;
using prose::Role;

Character quickCharacterAt(std::string_view text, size_t at) {
  return (text[at] & 0x80) == 0 ? Character{static_cast<char32_t>(text[at]), 1} : characterAt(text, at);
}

char32_t plainOf(char32_t code) {
  if (code < 0x80) return isSpace(static_cast<char>(code)) ? U' ' : code;
  if (code == U'‘' || code == U'’') return U'\'';
  if (code == U'“' || code == U'”') return U'"';
  return isWhiteSpace(code) ? U' ' : code;
}

void addStem(std::string_view word, std::vector<uint32_t>& stems) {
  constexpr size_t kStemBytes = 5;
  if (word.empty()) return;
  const prose::Meaning meaning = prose::meaningOf(word);
  if (meaning.role == Role::Numeral) return addStem(std::to_string(meaning.value), stems);
  if (meaning.role == Role::Filler || (word.size() <= 2 && !isDigit(word.back()))) return;
  if (isLetter(word.front()) && isLetter(word.back())) {
    for (const std::string_view ending : {"s", "ed", "e"}) {
      if (word.size() >= ending.size() + 3 && word.ends_with(ending)) word.remove_suffix(ending.size());
    }
  }
  const size_t size = isDigit(word.back()) ? word.size() : isLetter(word.front()) ? kStemBytes : 2 * kStemBytes;
  stems.push_back(static_cast<uint32_t>(prose::mixed(prose::hashOf(word.substr(0, size)), 0)));
}

}  // namespace

Hash keyOf(std::string_view text, bool ignoresCase) {
  Hash key = 0xCBF29CE484222325ULL;
  const auto add = [&](char32_t code) { key = (key ^ code) * 0x100000001B3ULL; };
  char32_t last = '|';
  bool afterSpace = false;
  for (size_t at = 0; at < text.size();) {
    const auto [written, size] = quickCharacterAt(text, at);
    const char32_t code = plainOf(written);
    at += size;
    const char next = at < text.size() ? text[at] : ' ';
    // "2**3" is no bold.
    if (code == '*' && next == '*' && !(last >= '0' && last <= '9' && at + 1 < text.size() && isDigit(text[at + 1]))) {
      ++at;
    } else if (code == ' ') {
      afterSpace = true;
    } else if (code != '\\' || !contains(".()[]*_#+-!", next)) {
      if (afterSpace && last != '|' && code != '|') add(' ');
      add(ignoresCase ? lowerCaseOf(code) : code);
      last = code;
      afterSpace = false;
    }
  }
  return prose::mixed(key, 0);
}

Hash titleKeyOf(std::string_view title) {
  std::string spaced = lowercase(title.substr(0, title.find('\n')));
  for (char& c : spaced) c = contains("()[],:*", c) ? ' ' : c;
  std::string kept;
  bool isAfterVersion = false;
  for (const std::string_view word : split(spaced, ' ')) {
    const bool isNumber =
        word.find_first_not_of("0123456789.", word.starts_with('v') ? 1 : 0) == std::string_view::npos;
    const bool namesVersion =
        contains(" version draft final revised revision rev signed amended - ", " " + std::string(word) + " ");
    if (!word.empty() && !namesVersion && !(isNumber && word.size() > 1 && word[0] == 'v') &&
        !(isNumber && isAfterVersion))
      kept.append(word).push_back(' ');
    if (!word.empty()) isAfterVersion = namesVersion && word != "-";
  }
  return keyOf(kept.empty() ? title : trim(kept), true);
}

std::vector<uint32_t> stemsOf(std::string_view text) {
  std::vector<uint32_t> stems;
  std::string word;
  char32_t unspaced = 0;
  for (size_t at = 0; at < text.size();) {
    const auto [code, size] = quickCharacterAt(text, at);
    at += size;
    const bool isAscii = code < 0x80;
    const bool pairs = !isAscii && isUnspaced(code);
    // Without spaces, pairs of characters stand in for words.
    if (pairs && unspaced != 0) stems.push_back(static_cast<uint32_t>(prose::mixed(unspaced, code)));
    unspaced = pairs ? code : 0;
    if (isAscii && isAlphanumeric(static_cast<char>(code))) {
      word += toLower(static_cast<char>(code));
    } else if (!isAscii && !pairs && isWordCharacter(code)) {
      appendUtf8(word, lowerCaseOf(code));
    } else {
      addStem(word, stems);
      word.clear();
    }
  }
  addStem(word, stems);
  prose::makeSet(stems);
  return stems;
}

}  // namespace thoughtgraph::merging
