#include "vocabulary.h"

#include <array>

#include "../../core/text.h"
#include "../letters.h"
#include "../prose/hash.h"
#include "../prose/lexicon.h"

namespace thoughtgraph::quotes {
namespace {

using prose::meaningOf;
using prose::Role;

/// The first are those of `SmallWord`.
enum class List : uint8_t { Link = 1, Article, And, Particle, Number, Prefix, Suffix, Negation };

struct Entry {
  List list;
  std::string_view words;
};

constexpr auto kEntries = std::to_array<Entry>({
    {List::Link,
     "of to in on at by for as with that which is are be been its their hereby also then "
     "zu von de du del que di van 了 着 所 其 该 將 将 於 于 の は が を 은 는 을 를 의"},
    // The indefinite articles of other languages are left out, since they also mean "one".
    {List::Article, "the a an this such said der die das den dem des le la les l el los las il het"},
    {List::And, "and & und et 和 与 與 及"},
    {List::Particle, "的 之"},
    // Beyond those of prose/lexicon.h.
    {List::Number,
     "half dozen trillion eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth "
     "nineteenth twentieth thirtieth hundredth hundreds thousands billions "
     "dreizehn sechzehn siebzehn achtzehn neunzehn vierzig fünfzig sechzig siebzig achtzig neunzig hundert milliarde "
     "treize seize quarante cinquante soixante vingts milliard trece cuarenta cincuenta sesenta setenta ochenta "
     "noventa cien mil sessenta sessanta settanta двадцать тридцать сорок пятьдесят сто "
     "壹 贰 貳 叁 參 肆 伍 陆 陸 柒 捌 玖 拾 佰 仟 廿 卅 兆"},
    {List::Prefix, "non un in im il ir dis de a anti ex no not nicht не 不 未 无 無 非 没 沒 勿 莫 毋 불 비 미 무"},
    {List::Suffix, "free less frei los"},
    {List::Negation,
     "cannot nichts niemand rien nul nulle nada nadie nunca niente nulla mai nooit zonder inte ikke ej ei nie bez nu "
     "δεν μη değil 否 勿 莫 毋 ず 안"},
});

prose::Table allLists() {
  prose::Table lists;
  for (const Entry& entry : kEntries) {
    for (const std::string_view word : split(entry.words, ' '))
      lists[prose::hashOf(foldedText(word))] |= size_t{1} << static_cast<size_t>(entry.list);
  }
  return lists;
}

/// A bit for each list that has the word.
size_t listsOf(std::string_view word) {
  static const prose::Table kLists = allLists();
  const auto found = kLists.find(prose::hashOf(word));
  return found == kLists.end() ? 0 : found->second;
}

bool has(size_t lists, List list) { return ((lists >> static_cast<size_t>(list)) & 1) != 0; }

}  // namespace

SmallWord smallWordOf(std::string_view word) {
  const size_t lists = listsOf(word);
  for (const List list : {List::Link, List::Article, List::And, List::Particle}) {
    if (has(lists, list)) return static_cast<SmallWord>(list);
  }
  return SmallWord::No;
}

bool isNumberWord(std::string_view word) {
  const Role role = meaningOf(word).role;
  return role == Role::Numeral || role == Role::Vague || role == Role::Ordinal || role == Role::Scale ||
         has(listsOf(word), List::Number);
}

bool isScale(std::string_view word) { return meaningOf(word).role == Role::Scale || word == "trillion"; }

bool isUnit(std::string_view word) { return meaningOf(word).isUnit(); }

bool isCurrencySign(char32_t code) {
  return code == '$' || (code >= U'¢' && code <= U'¥') || (code >= 0x20A0 && code < 0x20D0);
}

bool belongsToFigure(std::string_view word) {
  return isNumberWord(word) || isUnit(word) || meaningOf(word).role == Role::Month ||
         word.find_first_not_of("ivxlc") == std::string_view::npos;
}

std::string digitsOf(std::string_view before, std::string_view last) {
  constexpr int kLeastTens = 20;
  const prose::Meaning tens = meaningOf(before);
  const prose::Meaning ones = meaningOf(last);
  if (ones.role != Role::Numeral && ones.role != Role::Vague) return "";
  return std::to_string(ones.value + (tens.role == Role::Numeral && tens.value >= kLeastTens ? tens.value : 0));
}

bool isNegatingPrefix(std::string_view word) { return has(listsOf(word), List::Prefix); }

bool isNegatingSuffix(std::string_view word) { return has(listsOf(word), List::Suffix); }

bool isNegation(std::string_view word) { return has(listsOf(word), List::Negation); }

}  // namespace thoughtgraph::quotes
