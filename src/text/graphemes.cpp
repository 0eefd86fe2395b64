#include "graphemes.h"

#include <tuple>

#include "../core/text.h"
#include "../core/unicode.h"
#include "letters.h"
#include "unicode_data.h"

namespace thoughtgraph {
namespace {

constexpr size_t kMostParts = std::tuple_size_v<unicode_data::Decomposition>;

bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// The Hangul syllable that `first` makes with the vowel or final consonant `second`, or 0.
char32_t syllableOf(char32_t first, char32_t second) {
  constexpr char32_t kInitials = 19;
  constexpr char32_t kVowels = 21;
  constexpr char32_t kFinals = 28;  // of which the first is none
  constexpr char32_t kFirstSyllable = 0xAC00;
  const char32_t initial = first - 0x1100;
  const char32_t vowel = second - 0x1161;
  if (initial < kInitials && vowel < kVowels) return kFirstSyllable + (((initial * kVowels) + vowel) * kFinals);
  const char32_t syllable = first - kFirstSyllable;
  const char32_t last = second - 0x11A7;
  const bool isOpen = syllable < kInitials * kVowels * kFinals && syllable % kFinals == 0;
  return isOpen && last > 0 && last < kFinals ? first + last : 0;
}

uint32_t rankOf(char32_t code) { return isCombining(code) ? unicode_data::combiningRankOf(code) : 0; }

}  // namespace

void Graphemes::advance() {
  size_ = 0;
  for (size_t at = span_.end; at < text_.size() && size_ + kMostParts <= codes_.size();) {
    if (size_ > 0 && (isAscii(text_[at]) || codes_[0] == ' ')) break;
    if (isAscii(text_[at])) {
      codes_[size_++] = isSpace(text_[at]) ? ' ' : static_cast<char32_t>(text_[at]);
      span_ = {at, at + 1};
      ++at;
      continue;
    }
    const auto [code, size] = characterAt(text_, at);
    at += size;
    if (isIgnorable(code)) continue;
    if (size_ > 0 && !isCombining(code)) break;
    span_ = {size_ == 0 ? at - size : span_.start, at};
    append(code);
  }
  if (size_ > 1 || (size_ == 1 && codes_[0] >= 0x80)) foldMarks();
}

void Graphemes::append(char32_t code) {
  for (const char32_t part : unicode_data::decompositionOf(code)) {
    if (part == 0) return;
    if (size_ == 0) {
      codes_[size_++] = part;
    } else {
      appendInOrder(part);
    }
  }
}

void Graphemes::appendInOrder(char32_t code) {
  if (const char32_t syllable = syllableOf(codes_[size_ - 1], code); syllable != 0) {
    codes_[size_ - 1] = syllable;
    return;
  }
  const uint32_t rank = rankOf(code);
  size_t place = size_++;
  for (; rank > 0 && place > 0 && rankOf(codes_[place - 1]) > rank; --place) codes_[place] = codes_[place - 1];
  codes_[place] = code;
}

/// The two marks that are a matter of case: the dot of Turkish İ, and the iota under a Greek vowel.
void Graphemes::foldMarks() {
  constexpr char32_t kDotAbove = 0x307;
  constexpr char32_t kIotaSubscript = 0x345;
  size_t kept = 0;
  char32_t letter = 0;
  for (const char32_t code : codes()) {
    if (code == kDotAbove && (letter == 'i' || letter == 'I')) continue;
    if (code < 0x80) letter = code;
    codes_[kept++] = code == kIotaSubscript ? U'ι' : code;
  }
  size_ = kept;
}

}  // namespace thoughtgraph
