#include "aligner.h"

#include "edges.h"
#include "typos.h"
#include "vocabulary.h"

namespace thoughtgraph::quotes {
namespace {

using Kind = Word::Kind;
using Gap = Word::Gap;

constexpr size_t kLeastWordsForSlip = 5;
constexpr size_t kWordsForEachFurtherSlip = 8;
/// Work is counted in bytes compared.
constexpr uint64_t kMostPasses = 32;
constexpr uint64_t kWorkOfSlip = 16;
constexpr uint64_t kWorkOfAnySearch = 1 << 20;

size_t slipsFor(size_t words) { return words < kLeastWordsForSlip ? 0 : 1 + (words / kWordsForEachFurtherSlip); }

bool isHyphen(Gap gap) { return gap == Gap::Hyphen || gap == Gap::HyphenAtLineEnd; }

/// Its kind, if the word is a small one where it stands.
SmallWord smallWordAt(const Words& words, size_t index) {
  const std::string_view word = words.spelling(index);
  const SmallWord kind = smallWordOf(word);
  if (kind == SmallWord::No || isHyphen(words[index].gap) || isHyphen(words[index + 1].gap)) return SmallWord::No;
  if (isTiedToPrevious(words, index) || isTiedToPrevious(words, index + 1)) return SmallWord::No;
  // Litres and inches.
  if ((word == "l" || word == "in") && index > 0 && words[index - 1].kind == Kind::Figure) return SmallWord::No;
  const std::string_view next = words.spelling(index + 1);
  if (word != "a" && word != "an") return kind == SmallWord::And && next == "or" ? SmallWord::No : kind;
  // "Exhibit A", "4(a)", "a year", "a few".
  const bool isLabel =
      (words[index].isCapitalised && words[index].gap == Gap::Space) || words[index + 1].gap != Gap::Space;
  return isLabel || isUnit(next) || isScale(next) || next == "few" || next == "little" ? SmallWord::No : kind;
}

/// Whether a quote may lack the word, or add it. A figure may turn on the word before it: "up to 5", "cut by 5%".
bool isDispensable(const Words& words, size_t index) {
  const SmallWord kind = smallWordAt(words, index);
  if (kind == SmallWord::No) return false;
  const size_t next = words[index + 1].kind == Kind::Sign ? index + 2 : index + 1;
  if (words[next].kind != Kind::Figure && !isNumberWord(words.spelling(next))) return true;
  if (index > 0 && isNumberWord(words.spelling(index - 1))) return false;
  return kind != SmallWord::Link || words.spelling(index) == "of";
}

}  // namespace

Aligner::Aligner(const Source& source, const Words& quote, Range range)
    : source_(source),
      text_(source.words),
      quote_(quote),
      range_(range),
      mostSlips_(slipsFor(quote.lengthOf(range))),
      mostWork_((kMostPasses * (text_.key().size() + quote.key(range).size())) + kWorkOfAnySearch) {}

std::optional<Match> Aligner::matchAt(size_t first) {
  size_t slips = 0;
  for (Place place{range_.first, first}; !isSpent();) {
    place = afterSameWords(place, SIZE_MAX);
    if (place.quote == range_.last) {
      const Range words{first, place.text};
      return words.last > first && isWhole(text_, words) ? std::optional(Match{words, slips}) : std::nullopt;
    }
    const bool isAtStart = place.text == first;
    std::optional<Place> next = isAtStart ? std::nullopt : afterOptionalWords(place);
    if (!next && slips++ < mostSlips_) next = afterSlip(place, isAtStart);
    if (!next) break;
    place = *next;
  }
  return std::nullopt;
}

/// The last place at which both have a word's start, and up to which they are spelled alike.
Aligner::Place Aligner::afterSameWords(Place place, size_t mostBytes) {
  const std::string_view quoted = quote_.key({place.quote, range_.last});
  const std::string_view written = text_.key({place.text, text_.size()});
  size_t same = 0;
  while (same < quoted.size() && same < written.size() && same < mostBytes && quoted[same] == written[same]) ++same;
  work_ += same + 1;

  const size_t quoteStart = quote_[place.quote].keyStart;
  const size_t textStart = text_[place.text].keyStart;
  for (Place next = place; next.quote < range_.last && next.text < text_.size();) {
    const size_t inQuote = quote_[next.quote + 1].keyStart - quoteStart;
    const size_t inText = text_[next.text + 1].keyStart - textStart;
    if (inQuote > same || inText > same) break;
    if (inQuote <= inText) ++next.quote;
    if (inText <= inQuote) ++next.text;
    if (inQuote == inText) place = next;
  }
  return place;
}

std::optional<Aligner::Place> Aligner::afterOptionalWords(Place place) {
  if (!text_[place.text].isOptional) return std::nullopt;
  for (; text_[place.text].isOptional; ++work_) ++place.text;
  return place;
}

/// Of the slips that would explain a difference, the one after which most is the same.
std::optional<Aligner::Place> Aligner::afterSlip(Place place, bool isAtStart) {
  constexpr size_t kLookAhead = 256;
  work_ += kWorkOfSlip;
  std::optional<Place> best;
  size_t bestReach = 0;
  // The next word must be the same, or a dropped word and an added one would make any swap.
  const auto reachOf = [&](Place next) -> size_t {
    if (next.text > text_.size()) return 0;
    const size_t reach = afterSameWords(next, kLookAhead).quote;
    return reach > next.quote || reach == range_.last || text_[next.text].isOptional ? reach : 0;
  };
  const auto consider = [&](Place next, auto isSlip) {
    if (const size_t reach = reachOf(next); reach > bestReach && isSlip()) {
      best = next;
      bestReach = reach;
    }
  };
  consider({place.quote + 1, place.text + 1}, [&] { return isSwapOfSmallWords(place) || isMisspelt(place); });
  consider({place.quote + 1, place.text}, [&] {
    // At an end of the quote, the word may stand in place of another: "A party" for "No party".
    const bool isAtEnd = place.quote + 1 == range_.last;
    return (!(isAtStart || isAtEnd) || text_[place.text].gap >= Gap::Punctuation) && isDispensable(quote_, place.quote);
  });
  if (!isAtStart) consider({place.quote, place.text + 1}, [&] { return isDispensable(text_, place.text); });
  return best;
}

bool Aligner::isSwapOfSmallWords(Place place) const {
  const SmallWord kind = smallWordAt(quote_, place.quote);
  return kind > SmallWord::Link && kind == smallWordAt(text_, place.text);
}

bool Aligner::isMisspelt(Place place) {
  if (quote_[place.quote].kind != Kind::Letters || text_[place.text].kind != Kind::Letters) return false;
  const std::string_view quoted = quote_.spelling(place.quote);
  const std::string_view written = text_.spelling(place.text);
  const Typo typo = typoBetween(quoted, written);
  if (typo == Typo::No) return false;
  // The text serves as the dictionary. A word that it never has in lower case may be a name, and a quoted word that it
  // has elsewhere is a real word, so neither is a typo.
  if (text_[place.text].isCapitalised && !textHas(written, true)) return false;
  return typo == Typo::Plural || !textHas(quoted, false);
}

bool Aligner::textHas(std::string_view word, bool inLowerCase) {
  for (const uint32_t place : source_.index.placesOfWord(word)) {
    ++work_;
    if (text_.spelling(place) == word && !(inLowerCase && text_[place].isCapitalised)) return true;
  }
  return false;
}

}  // namespace thoughtgraph::quotes
