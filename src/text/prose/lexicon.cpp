#include "lexicon.h"

#include <array>

#include "../../core/text.h"
#include "../letters.h"
#include "hash.h"

namespace thoughtgraph::prose {
namespace {

/// Commas part the meanings, which are numbered from `first` in steps of `step`. Spaces part their spellings.
struct Entry {
  Role role;
  uint16_t first;
  uint16_t step;
  std::string_view words;
};

constexpr uint16_t kFirstUnit = 20;
constexpr uint16_t kFirstConvertible = 100;

constexpr auto kEntries = std::to_array<Entry>({
    {Role::Filler, 0, 0,
     "the and for are was were will shall must can has have had this that these those with within from into onto upon "
     "its their his her our your any all each every either both such than then there which who whom been being also "
     "per but they them you she would should could about hereby "
     "der die das den dem des ein einem einen einer und ist sind wird werden von mit für auf bei zum zur innerhalb "
     "les est sont dans par pour sur aux avec qui que los las del con por para son não uma"},
    {Role::Reference, 0, 0,
     "section sections sec clause clauses article articles art paragraph para chapter step item appendix annex exhibit "
     "page source sources doc document § abschnitt artikel absatz abs kapitel schritt seite chapitre étape sección "
     "artículo cláusula paso статья раздел пункт 第"},
    {Role::Qualifier, 0, 0, "business calendar working consecutive full more additional us u s de per degrees °"},
    {Role::Numeral, 2, 1,
     "two,three,four,five,six,seven,eight,nine,ten,eleven,twelve,thirteen,fourteen,fifteen,sixteen,seventeen,eighteen,"
     "nineteen"},
    {Role::Numeral, 20, 10, "twenty,thirty,forty,fifty,sixty,seventy,eighty,ninety"},
    {Role::Vague, 0, 1,
     "zero 零 〇,one 一,zwei deux dos два две 二 两 兩,drei trois tres три 三,vier quatre cuatro четыре 四,"
     "fünf cinq cinco пять 五,sechs seis шесть 六,sieben siete семь 七,acht huit ocho 八,neun neuf nueve 九,"
     "zehn dix diez десять,elf onze,zwölf douze doce"},
    {Role::Vague, 14, 1, "vierzehn quatorze catorce,fünfzehn quinze quince"},
    {Role::Vague, 20, 10, "zwanzig vingt veinte,dreißig trente treinta"},
    {Role::Ordinal, 1, 1, "first once,twice,third,fourth,fifth,sixth,seventh,eighth,ninth,tenth"},
    {Role::Scale, 1, 1,
     "十,hundred 百,thousand k tausend mille mil tys тыс тысяч 千,万 萬 만,lakh,"
     "million millions millionen mio mln millón millones milione milioni milhão milhões млн,crore,亿 億 억,"
     "billion bn milliarde milliarden mrd mld milliard milliards miliardi млрд"},
    {Role::Month, 1, 1,
     "january jan januar janvier enero gennaio janeiro января,"
     "february feb februar février febrero febbraio fevereiro февраля,march mar märz mrz mars marzo março марта,"
     "april apr avril abril aprile апреля,may mai mayo maggio maio мая,june jun juni juin junio giugno junho июня,"
     "july jul juli juillet julio luglio julho июля,august aug août agosto августа,"
     "september sep sept septembre septiembre settembre setembro сентября,"
     "october oct okt oktober octobre octubre ottobre outubro октября,november nov novembre noviembre novembro ноября,"
     "december dec dez dezember décembre diciembre dicembre dezembro декабря"},
    {Role::Currency, 1, 1,
     "$ usd dollar dollars dólares 美元 ドル,€ eur euro euros евро 欧元 ユーロ,£ gbp pound pounds lb lbs,"
     "¥ jpy cny rmb yen yuan 円 元,₹ inr rupees,chf franken francs,₽ rub руб рублей рубля,₩ krw 원"},
    {Role::Unit, kFirstUnit, 1,
     "% ٪ percent cent prozent ciento процентов,cents,second seconds sekunden secondes segundos 秒,ms,"
     "mile miles,foot feet ft,inch inches,cm,mm,mg,oz ounce ounces,cup cups,tsp teaspoon teaspoons,"
     "tbsp tablespoon tablespoons,c ℃ celsius,f ℉ fahrenheit,kb,mb megabytes,gb gigabytes,tb terabytes"},
    // In pairs, as in kFactors: a unit, then its multiple.
    {Role::Unit, kFirstConvertible, 1,
     "month months monat monate monaten monats mois mes meses mesi месяц месяца месяцев 个月 個月 か月 ヶ月 カ月 개월,"
     "year years yr yrs jahr jahre jahren jahres ans année années año años anni anos год года лет 年 년,"
     "day days tag tage tagen jour jours día días giorni dias день дня дней 天 日 일,"
     "week weeks woche wochen semaine semaines semana semanas недели недель 周 週間 주,"
     "minute minutes min mins minuten minutos minuti минут 分钟 分間,"
     "hour hours h hr hrs stunde stunden heure heures hora horas часа часов 小时 時間 시간,"
     "g gram grams gramm grammes gramos г 克,kg kilo kilos kilogram kilograms кг 公斤,"
     "ml millilitres milliliters мл 毫升,l litre litres liter liters,m metre metres meter meters 米,"
     "km kilometre kilometres kilometer kilometers км 公里"},
});

constexpr auto kFactors = std::to_array<uint16_t>({12, 7, 60, 1000, 1000, 1000});

Table allMeanings() {
  Table meanings;
  for (const Entry& entry : kEntries) {
    size_t value = entry.first;
    for (const std::string_view spellings : split(entry.words, ',')) {
      for (const std::string_view word : split(spellings, ' ')) {
        meanings[hashOf(foldedText(word))] = (value << 8) | static_cast<size_t>(entry.role);
      }
      value += entry.step;
    }
  }
  return meanings;
}

}  // namespace

Meaning meaningOf(std::string_view word) { return meaningOfHash(hashOf(word)); }

Meaning meaningOfHash(Hash word) {
  static const Table kMeanings = allMeanings();
  const auto found = kMeanings.find(word);
  if (found == kMeanings.end()) return {};
  return {static_cast<Role>(found->second & 0xFF), static_cast<uint16_t>(found->second >> 8)};
}

Conversion conversionOf(uint16_t unit) {
  // Days and weeks go on down to minutes, so that they meet hours.
  constexpr uint16_t kDay = kFirstConvertible + 2;
  constexpr uint16_t kMinute = kFirstConvertible + 4;
  constexpr uint16_t kMinutesInDay = 24 * 60;
  if (unit == kDay) return {kMinute, kMinutesInDay};
  if (unit == kDay + 1) return {kMinute, static_cast<uint16_t>(kFactors[1] * kMinutesInDay)};
  if (unit < kFirstConvertible || unit % 2 == 0) return {unit, 1};
  return {static_cast<uint16_t>(unit - 1), kFactors[(unit - kFirstConvertible) / 2]};
}

std::optional<uint8_t> intervalOf(Meaning meaning) {
  // In the order of the units; 6 is a minute.
  constexpr auto kSides = std::to_array<uint8_t>({3, 5, 1, 2, 6, 0});
  const size_t unit = static_cast<size_t>(meaning.value) - kFirstConvertible;
  if (meaning.role != Role::Unit || unit >= kSides.size()) return std::nullopt;
  return kSides[unit];
}

uint16_t dimensionOf(uint16_t unit) {
  constexpr uint16_t kUnitsOfTime = 6;
  if (unit > 0 && unit < kFirstUnit) return 1;
  return unit >= kFirstConvertible && unit < kFirstConvertible + kUnitsOfTime ? kFirstConvertible
                                                                              : conversionOf(unit).unit;
}

}  // namespace thoughtgraph::prose
