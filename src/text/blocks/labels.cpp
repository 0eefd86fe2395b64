#include "labels.h"

#include <algorithm>

#include "../../core/text.h"
#include "../../core/unicode.h"
#include "../letters.h"
#include "../prose/lexicon.h"

namespace thoughtgraph::blocks {
namespace {

using prose::hashOf;
using prose::mixed;
using prose::Role;

char charAt(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }

size_t skip(std::string_view text, size_t at, std::string_view characters) {
  return std::min(text.size(), text.find_first_not_of(characters, at));
}

size_t endOfWord(std::string_view text, size_t at) {
  while (isLetter(charAt(text, at)) || (charAt(text, at) & 0x80) != 0) {
    const auto [code, size] = characterAt(text, at);
    if (code >= 0x80 && !isWordCharacter(code) && code != U'§') break;
    at += size;
  }
  return at;
}

Role roleOf(std::string_view word) {
  constexpr size_t kLongestWord = 20;
  if (word.empty() || word.size() > kLongestWord) return Role::None;
  const bool isAscii = std::ranges::all_of(word, isLetter);
  return prose::meaningOf(isAscii ? lowercase(word) : foldedText(word)).role;
}

/// The end of "2" or "2.1.3", or `at` if a part is too long for a label or has a leading zero.
size_t endOfDecimal(std::string_view text, size_t at) {
  constexpr size_t kMostDigits = 4;
  for (size_t start = at;;) {
    const size_t end = skip(text, start, "0123456789");
    if (end == start || end - start > kMostDigits) return at;
    if (charAt(text, end) != '.' || !isDigit(charAt(text, end + 1))) return end;
    start = end + 1;
  }
}

/// Up to 39; else 0.
size_t romanValue(std::string_view numeral) {
  const std::string lower = lowercase(numeral);
  const size_t tens = skip(lower, 0, "x");
  size_t value = 0;
  for (const std::string_view units : {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}) {
    if (tens <= 3 && lower.substr(tens) == units) return (10 * tens) + value;
    ++value;
  }
  return 0;
}

/// Reads the number or letters at `at` into the label, and gives their end.
size_t readOrdinal(std::string_view line, size_t at, bool asLetter, Label& label) {
  if (isDigit(charAt(line, at))) {
    const std::string_view digits = Span{at, endOfDecimal(line, at)}.of(line);
    for (const char digit : digits)
      label.value = digit == '.' ? 0 : (10 * label.value) + static_cast<size_t>(digit - '0');
    label.shape = static_cast<prose::Hash>(std::ranges::count(digits, '.'));
    return at + digits.size();
  }
  size_t end = at;
  while (isLetter(charAt(line, end))) ++end;
  label.value = asLetter ? 0 : romanValue(Span{at, end}.of(line));
  label.style = label.value > 0 ? Label::Style::Roman : Label::Style::Letter;
  label.shape = mixed(static_cast<prose::Hash>(label.style), isUpper(charAt(line, at)) ? 1 : 0);
  if (label.value > 0) return end;
  if (end != at + 1) return at;
  label.value = static_cast<size_t>(toLower(line[at]) - 'a') + 1;
  return end;
}

/// The parts of "2.1(b)(iv)" at `at`.
Reference citedAt(std::string_view text, size_t at) {
  size_t end = endOfDecimal(text, at);
  if (end == at) end = skip(text, at, "IVX");
  if (end == at || isAlphanumeric(charAt(text, end))) return {};
  Reference reference{{at, end}, {std::string(Span{at, end}.of(text))}};
  constexpr size_t kLongestPart = 6;
  while (charAt(text, end) == '(') {
    const size_t close = text.substr(end, kLongestPart).find(')');
    if (close == std::string_view::npos) break;
    reference.parts.emplace_back(text.substr(end, close + 1));
    reference.span.end = end += close + 1;
  }
  return reference;
}

/// Past the ", " or " and " after a reference; 0 if there is none.
size_t afterLink(std::string_view text, size_t at) {
  for (const std::string_view link : {", and ", ", or ", ", ", " and ", " or ", " to ", " through ", "-", "–"}) {
    if (text.substr(at).starts_with(link)) return at + link.size();
  }
  return 0;
}

}  // namespace

bool namesAClause(std::string_view word) {
  return roleOf(word) == Role::Reference &&
         !contains(" page seite source sources doc document ", " " + lowercase(word) + " ");
}

std::optional<Label> labelAt(std::string_view line, bool asLetter) {
  Label label;
  size_t start = 0;
  const size_t wordEnd = endOfWord(line, 0);
  const bool isNamed =
      charAt(line, wordEnd) == ' ' && !isLower(charAt(line, 0)) && namesAClause(line.substr(0, wordEnd));
  const bool isBracketed = line.starts_with('(');
  if (isNamed || isBracketed) start = isNamed ? wordEnd + 1 : 1;
  const size_t end = readOrdinal(line, start, asLetter, label);
  if (end == start) return std::nullopt;

  // Markdown escapes the point of what is no list of its own.
  const size_t markAt = skip(line, end, "\\");
  const char mark = contains(isNamed ? ".:" : ".)", charAt(line, markAt)) ? charAt(line, markAt) : ' ';
  const size_t after = skip(line, mark == ' ' ? end : markAt + 1, "*_");
  // A PDF may have no space after a label: "1.1Duties", "(d)income".
  const bool isDotted = label.style == Label::Style::Decimal && contains(line.substr(0, after), '.');
  const bool mayBeGlued = isBracketed ? isLetter(charAt(line, after))
                                      : isDotted && isUpper(charAt(line, after)) && isLower(charAt(line, after + 1));
  if ((isBracketed && mark != ')') || (after < line.size() && !isSpace(line[after]) && !mayBeGlued))
    return std::nullopt;
  label.size = skip(line, after, " \t");
  const std::string_view rest = line.substr(label.size);
  if (mark == ' ') {
    const bool startsTitle = rest.empty() || !isSmallLetter(characterAt(rest, 0).code);
    if (!startsTitle || (!isNamed && label.style != Label::Style::Decimal)) return std::nullopt;
  }
  // "3. März", "2.5 Million".
  const Role next = roleOf(rest.substr(0, endOfWord(rest, 0)));
  if (!isNamed && !isBracketed && (next == Role::Month || next == Role::Scale)) return std::nullopt;

  const std::string ordinal(Span{start, end}.of(line));
  label.name = mark == ')' && !isNamed ? "(" + ordinal + ")" : ordinal;
  label.shape = mixed(label.shape, isNamed ? hashOf(lowercase(line.substr(0, wordEnd))) : (mark == ')' ? 1 : 0));
  label.isSure = isNamed || (isBracketed && (label.style != Label::Style::Decimal || label.value == 1));
  return label;
}

std::vector<Reference> referencesIn(std::string_view text) {
  std::vector<Reference> references;
  for (size_t at = 1; at < text.size(); ++at) {
    if (!isSpace(text[at - 1]) || !(isDigit(text[at]) || contains("IVX", text[at]))) continue;
    size_t start = at - 1;
    while (start > 0 && (isLetter(text[start - 1]) || (text[start - 1] & 0x80) != 0)) --start;
    if (!namesAClause(Span{start, at - 1}.of(text))) continue;
    const size_t first = references.size();
    for (size_t next = at; next != 0; next = afterLink(text, at)) {
      Reference reference = citedAt(text, next);
      const size_t word = reference.span.end + 1;
      const bool isAmount = word < text.size() && roleOf(Span{word, endOfWord(text, word)}.of(text)) == Role::Unit;
      if (reference.parts.empty() || isAmount) break;
      at = reference.span.end;
      if (references.size() == first) reference.span.start = start;
      references.push_back(std::move(reference));
    }
    // "Section 13 of the Exchange Act" is another document's.
    if (text.substr(at).starts_with(" of the ") && !text.substr(at).starts_with(" of the Agreement"))
      references.resize(first);
  }
  return references;
}

}  // namespace thoughtgraph::blocks
