#include "cues.h"

#include <array>

#include "../../core/text.h"

namespace thoughtgraph::prose {
namespace {

/// Commas part the sides, spaces their spellings, and underscores the words of a phrase.
struct Entry {
  Sense sense;
  std::string_view words;
};

constexpr auto kEntries = std::to_array<Entry>({
    // These only look as if they held a cue.
    {Sense::Plain, "非常 未来 不动产 不動産 无线 無料 少ない 不可抗力 应用 供应 相应 取得 获得 所得 认可 许可 可能"},
    {Sense::Unsaid,
     "the a an 's hereby also additionally furthermore moreover further_, in_addition_, however meanwhile finally "
     "der die das den dem des ein eine einem einen einer le la les un une el los las una il uma"},
    {Sense::Small,
     "of to in on at by for as is are was were be been being am has have had having do does did don doesn didn isn "
     "aren wasn weren hasn haven hadn it its this that these those such same said their his her our your my they them "
     "he she him i which who whom whose what there then than so but while from into onto upon about per with up out "
     "off too hereto hereof herein hereunder thereof thereto therein itself yes 're 've "
     "ist sind wird werden von mit für auf bei zum zur zu im est sont dans par pour sur aux au avec qui que de du del "
     "con por para son es en se ます です"},
    {Sense::Negation,
     "not no never none nothing nobody nowhere neither nor 't "
     "nicht kein keine keinen keinem keiner keines nie niemals weder ne n' pas jamais aucun aucune ni non nunca ningún "
     "ninguna ninguno tampoco nessun nessuna não nenhum nenhuma nem niet geen не нет ни нельзя никогда لا لن لم ليس "
     "नहीं 不 没 沒 未 无 無 非 勿 ない なかっ ません 않 없 못"},
    {Sense::Denial,
     "forbidden forbid forbids prohibited prohibit prohibits banned ban bans barred disallowed refrain refrains refuse "
     "refuses refused decline declines declined fail fails failed deny denies denied unable non- verboten untersagt "
     "interdit interdite prohibido vietato proibido запрещено 禁止"},
    // After the first, in pairs that face each other.
    {Sense::Party,
     "party parties,tenant tenants lessee renter mieter locataire inquilino 承租人 借主,"
     "landlord lessor vermieter bailleur arrendador 出租人 貸主,"
     "buyer purchaser customer customers client clients käufer acheteur comprador 买方 買主,"
     "seller supplier vendor provider contractor consultant verkäufer vendeur vendedor 卖方 売主,"
     "employer,employee executive,licensor,licensee,lender,borrower,recipient receiving,discloser disclosing,"
     "plaintiff,defendant,you,we us,甲方,乙方,company corporation"},
    {Sense::Each,
     "each every both all any everything anything everyone anyone always ever,some something someone sometimes,either"},
    {Sense::Only, "only solely exclusively nur seulement uniquement solo только 仅 のみ"},
    {Sense::Condition,
     "if provided_that provided_, providing_that on_condition in_the_event in_case so_long_as as_long_as to_the_extent "
     "subject_to on_request upon_request on_demand upon_demand wenn falls sofern si если 如果 場合,when whenever where "
     "once_the,until till,even_if even_though"},
    {Sense::Exception,
     "unless except excepting with_the_exception other_than apart_from save_for save_as save_that außer sauf excepto "
     "salvo кроме 除非 除外 除く"},
    {Sense::Without, "without absent ohne sans sin senza sem без"},
    {Sense::Duty,
     "shall must will would 'll shan agree agrees undertake undertakes covenants_to required obliged obligated has_to "
     "have_to needs_to need mustn wouldn muss müssen doit doivent devra debe deben deberá deve должен должна должны "
     "обязан 必须 必須 应当 应 须 なければならない なければなりません,"
     "may can could might couldn entitled permitted allowed right_to free_to darf dürfen kann können peut "
     "peuvent pourra puede pueden podrá può pode может могут вправе 可以 可 得 有权 でき,"
     "should ought shouldn try_to endeavour endeavor efforts encouraged discretion sollte devrait debería,"
     "need_not not_required not_be_required not_obliged not_be_obliged not_obligated not_be_obligated not_have_to "
     "'t_have_to"},
    {Sense::Conjunction, "and & und et y и 和,or oder ou или 或,and/or"},
    {Sense::Tick, "[_] ☐,[x] [✓] ☑ ☒"},
    {Sense::Bound,
     "at_least no_less_than not_less_than no_fewer_than not_fewer_than minimum or_more ≥ >= mindestens au_moins "
     "al_menos не_менее 至少 以上,"
     "at_most no_more_than not_more_than up_to maximum or_less not_exceed not_exceeding not_to_exceed ≤ <= höchstens "
     "au_plus не_более 最多 以下,"
     "more_than greater_than higher_than longer_than in_excess_of exceed exceeds exceeding over above > mehr_als,"
     "less_than fewer_than lower_than shorter_than under below < weniger_als,exactly"},
    {Sense::Extreme,
     "more greater higher longer larger most highest,less fewer lesser lower shorter smaller least lowest"},
    {Sense::Order,
     "before prior earlier earliest preceding previously in_advance no_later_than not_later_than vor avant antes до,"
     "after afterwards following later latest subsequent subsequently thereafter no_earlier_than nach après después "
     "после,within innerhalb,during"},
    {Sense::Interval,
     "hourly,daily täglich,weekly wöchentlich,monthly monatlich,quarterly quarter,yearly annual annually annum "
     "jährlich"},
    {Sense::Days, "business_day business_days working_day working_days,calendar_day calendar_days"},
    {Sense::Opposite,
     "include includes including included inclusive,exclude excludes excluding excluded,"
     "increase increases increased rise rises rose,decrease decreases decreased reduce reduced fall fell,"
     "accept accepts accepted approve approves approved,reject rejects rejected,"
     "written writing,oral orally verbal verbally,buy buys bought,sell sells sold,"
     "begin begins start starts commence commences,end ends expire expires,gross,net,win wins,lose loses,"
     "enable enables enabled,disable disables disabled"},
});

constexpr size_t kGoesOn = 1U << 16;
constexpr size_t kIsCue = 1U << 17;

Table allCues() {
  Table cues;
  const NumberFormat format({});
  for (const Entry& entry : kEntries) {
    size_t side = 0;
    std::string words(entry.words);
    // A comma after an underscore belongs to its phrase.
    for (size_t i = 0; i < words.size(); ++i) {
      if (words[i] == ',' && entry.words[i - 1] != '_') words[i] = '\n';
      if (words[i] == '_') words[i] = '\t';
    }
    for (const std::string_view spellings : split(words, '\n')) {
      for (const std::string_view phrase : split(spellings, ' ')) {
        const Tokens tokens(phrase, {0, phrase.size()}, format);
        Hash key = 0;
        for (size_t i = 0; i < tokens.size(); ++i) {
          key = mixed(key, tokens[i].spelling);
          cues[key] |= i + 1 < tokens.size() ? kGoesOn : kIsCue | (side << 8) | static_cast<size_t>(entry.sense);
        }
      }
      ++side;
    }
  }
  return cues;
}

}  // namespace

Cue cueAt(const Tokens& tokens, size_t at) {
  static const Table kCues = allCues();
  Cue cue;
  // A quotation may start with "s" or "t".
  if (tokens[at].isAmong(U"'") && !(tokens[at].isGlued && tokens[at + 1].isGlued)) return cue;
  Hash key = 0;
  for (size_t next = at; next < tokens.size(); ++next) {
    key = mixed(key, tokens[next].spelling);
    const auto found = kCues.find(key);
    if (found == kCues.end()) break;
    const size_t entry = found->second;
    if ((entry & kIsCue) != 0)
      cue = {static_cast<Sense>(entry & 0xFF), static_cast<uint8_t>(entry >> 8), next + 1 - at};
    if ((entry & kGoesOn) == 0) break;
  }
  return cue;
}

}  // namespace thoughtgraph::prose
