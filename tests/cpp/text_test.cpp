#include <gtest/gtest.h>

#include "core/text.h"
#include "core/tokens.h"
#include "core/unicode.h"
#include "text/letters.h"
#include "text/sentences.h"
#include "text/terms.h"
#include "text/utf16_offsets.h"

namespace thoughtgraph {
namespace {

using Strings = std::vector<std::string>;

std::string repeated(std::string_view text, size_t times) {
  std::string out;
  for (size_t i = 0; i < times; ++i) out += text;
  return out;
}

/// The spellings in a row are one, and no two rows are.
const std::vector<Strings> kSpellings{
    {"ưu đãi", "Ưu Đãi", "U\u031BU ĐA\u0303I", "ưu\u00A0\n đãi"},
    {"uu dai"},
    {"việt", "VIỆT", "vie\u0323\u0302t", "vie\u0302\u0323t", "viê\u0323t", "viẹ\u0302t"},
    {"a\u0301\u0300"},
    {"a\u0300\u0301"},
    {"ένωσης", "Ένωσης", "ΈΝΩΣΗΣ", "\u1F73νωσησ", "ε\u0301νωσης"},
    {"ᾄδω", "α\u0345\u0313\u0301δω", "ἌΙΔΩ"},
    {"straße", "STRASSE", "STRAẞE", "ſtrasse"},
    {"izmir", "İzmir", "I\u0307ZMİR", "i\u0307zmir", "IZMIR"},
    {"ızmır"},
    {"երևան", "ԵՐԵՒԱՆ"},
    {"თბილისი", "ᲗᲑᲘᲚᲘᲡᲘ"},
    {"әлем ӂ ԛ", "ӘЛЕМ Ӂ Ԛ"},
    {"𞤢𞤣", "𞤀𞤁"},
    {"ångström", "\u212Bngstro\u0308m"},
    {"한국", "\u1112\u1161\u11AB\u1100\u116E\u11A8", "하\u11AB구\u11A8"},
    {"하구"},
    {"\u0958लम", "क\u093Cलम"},
    {"office 2", "oﬃce 2", "ofﬁce 2", "ＯＦＦＩＣＥ　２", "𝐎𝐟𝐟𝐢𝐜𝐞 𝟐"},
    {"ガイド", "ｶﾞｲﾄﾞ", "カ\u3099イト\u3099"},
    {"カイト"},
    {"日本", "\u2F47本"},
    {"\u8C48", "\uF900"},
    {"سلام", "\uFEB3\uFEFC\uFEE1"},
    {"น้ำ", "น้\u0E4D\u0E32"},
    {"argentina", "Ar\u00ADgen\u200Bti\u200Dna", "Argen\u2060tin\uFE0Fa"},
    {"côte d'ivoire", "Co\u00AD\u0302te d’Ivoire", "Côte \u200E dʼIvoire"},
    {"cote d'ivoire"},
    {"guinea-bissau", "Guinea\u2011Bissau", "Guinea–Bissau"},
};

TEST(Letters, FoldTheSpellingsOfAWordToOneKey) {
  for (const Strings& row : kSpellings) {
    for (const Strings& other : kSpellings) {
      for (const std::string& spelling : other)
        EXPECT_EQ(foldedText(spelling) == foldedText(row[0]), &row == &other) << row[0] << " and " << spelling;
    }
    EXPECT_EQ(foldedText(foldedText(row[0])), foldedText(row[0]));
  }
}

TEST(Letters, FoldToKnownValues) {
  EXPECT_EQ(foldedText("\uFEFF Große\tﬁ É 한 \u200B"), "grosse fi e\u0301 한");
  EXPECT_EQ(normalisedText(" Große\tﬁ É "), "Grosse fi E\u0301");
  EXPECT_EQ(foldedText("m² ½ ™ ㅠ"), "m² ½ ™ ㅠ");
  EXPECT_EQ(foldedText(std::string("a\0\xFF", 3)), std::string("a\0�", 5));
  std::u32string codes = U"AÉƯİΣςẞＡ’\u3000Ա𐐀1字";
  for (char32_t& code : codes) code = folded(code);
  EXPECT_EQ(codes, U"aéưiσσßa' ա𐐨1字");
}

TEST(Letters, HaveUnicodesClasses) {
  const auto those = [](bool (*isOfClass)(char32_t)) {
    std::string out;
    for (const char32_t code : std::u32string_view(U"aZ7_µƯ٣×²।።😀字ーก한・\u0301\u00AD\uFE0F\u2003\u0085\uF0B7")) {
      if (isOfClass(code)) appendUtf8(out, code);
    }
    return out;
  };
  EXPECT_EQ(those(isWordCharacter), "aZ7µƯ٣字ーก한\u0301");
  EXPECT_EQ(those(isUnspaced), "字ーก한");
  EXPECT_EQ(those(isCombining), "\u0301");
  EXPECT_EQ(those(isIgnorable), "\u00AD\uFE0F");
  EXPECT_EQ(those(isWhiteSpace), "\u2003\u0085");
  EXPECT_EQ(those(isCapital), "ZƯ");
  EXPECT_EQ(those(isSmallLetter), "aµ");
}

/// For each term, the text of its places, and then of those in another case in brackets.
std::string found(const Strings& terms, const std::string& text, MatchCase matchCase = MatchCase::Usual) {
  Strings entries;
  for (const Mentions& mentions : TermFinder(terms, matchCase).findIn(text)) {
    Strings places;
    for (const Span& place : mentions.places) places.emplace_back(place.of(text));
    for (const Span& place : mentions.otherCase) places.push_back("(" + std::string(place.of(text)) + ")");
    entries.push_back(join(places, ","));
  }
  return join(entries, "|");
}

TEST(Terms, AreFoundInEverySpellingWithTheBytesAsWritten) {
  for (const Strings& row : kSpellings) {
    for (const Strings& other : kSpellings) {
      for (const std::string& term : row) {
        for (const std::string& written : other) {
          EXPECT_EQ(found({term}, "«\u200E" + written + "\u200F»", MatchCase::Never), &row == &other ? written : "")
              << term << " in " << written;
        }
      }
    }
  }
}

TEST(Terms, StartAndEndOnlyBetweenWords) {
  EXPECT_EQ(found({"Sudan", "South Sudan"}, "South\n Sudan, Sudanese, Sudan's"), "Sudan|South\n Sudan");
  EXPECT_EQ(found({"cafe"}, "cafe\u0301 cafe\u00AD\u0301 café"), "");
  EXPECT_EQ(found({"Niger", "ia"}, "Niger\u00ADia Niger\u200Cia"), "|");
  EXPECT_EQ(found({"Tylenol"}, "Tylenol™ Tylenol² \uF0B7Tylenol"), "Tylenol,Tylenol,Tylenol");
  EXPECT_EQ(found({"भारत"}, "भारतीय भारत।"), "भारत");
  EXPECT_EQ(found({"日本", "한국"}, "在日本和한국은ㅠ"), "日本|한국");
  EXPECT_EQ(found({"カ", "하", "ก"}, "カ\u3099 ｶﾞ \u1112\u1161\u11AB กิน"), "||");
  EXPECT_EQ(found({"\u00AD", " ", repeated("a", 201)}, "\u00AD " + repeated("a", 201)), "||");
  EXPECT_EQ(found({repeated("й", 100)}, repeated("й", 100)), repeated("й", 100));
}

TEST(Terms, ReportWhatTheirCaseLeavesOut) {
  const std::string text = "She was given Tylenol at noon. Later tylenol was repeated.";
  EXPECT_EQ(found({"Tylenol"}, text), "Tylenol,(tylenol)");
  EXPECT_EQ(found({"Tylenol"}, text, MatchCase::Always), "Tylenol,(tylenol)");
  EXPECT_EQ(found({"Tylenol"}, text, MatchCase::Never), "Tylenol,tylenol");
  EXPECT_EQ(found({"US"}, "Tell us of the US."), "US,(us)");
  EXPECT_EQ(found({"US"}, "Tell us of the US.", MatchCase::Never), "us,US");
  EXPECT_EQ(found({"US", "us"}, "Tell us of the US."), "us,US");
  EXPECT_EQ(found({"US ARMY", "army"}, "the us army"), "(us army)|army");
}

TEST(Terms, TellNamesAndCapitalsInAnyScript) {
  EXPECT_EQ(found({"ВОЗ"}, "ВОЗ и воз"), "ВОЗ,(воз)");
  EXPECT_EQ(found({"Ét"}, "ét"), "ét");
  EXPECT_EQ(found({"Aγ"}, "aγ"), "aγ");
  EXPECT_EQ(found({"GIESSEN"}, "GIEßEN, gießen"), "GIEßEN,(gießen)");
  EXPECT_EQ(found({"Ένωση"}, "στην Ε\u0301νωση και ένωση"), "Ε\u0301νωση,(ένωση)");
  EXPECT_EQ(found({"Apple"}, "我在Apple吃apple"), "Apple,(apple)");
  // The capital may be that of a sentence.
  EXPECT_EQ(found({"Ένωση"}, "«Ναι.» Ένωση και ένωση"), "Ένωση,ένωση");
  EXPECT_EQ(found({"Rent"}, "Terms\nRent is rent."), "Rent,rent");
}

TEST(Terms, AreDistinctByCaseWhereItAlwaysCounts) {
  EXPECT_EQ(found({"Apple", "apple", "Ａpple"}, "apple Apple APPLE", MatchCase::Always), "Apple,(APPLE)|apple,(APPLE)");
  EXPECT_EQ(found({"École"}, "E\u0301cole école", MatchCase::Always), "E\u0301cole,(école)");
}

TEST(Terms, AreFoundAfterLongRunsOfMarksAndInvisibleCharacters) {
  for (const char* unit : {"\u0301\u0323", "\u00AD", "\u00A0\u200B"})
    EXPECT_EQ(found({"a b c", "a"}, "x a b" + repeated(unit, 100000) + " a."), "|a,a");
}

TEST(Utf16Offsets, CountAsJavaScriptDoes) {
  const std::string text = repeated("aé字😀", 100);
  const Utf16Offsets offsets(text);
  for (size_t i = 0; i < 100; ++i) EXPECT_EQ(offsets({(10 * i) + 3, 10 * (i + 1)}), (Span{(5 * i) + 2, 5 * (i + 1)}));
}

TEST(Sentences, EndAtStopsButNotAtAbbreviations) {
  const std::string text = "Dr. Ruiz paid 3.50 in the U.S. that day. \"Why?\" Nobody knew.\n1. First\n雨だ。晴れた。";
  std::vector<std::string> sentences;
  for (const Span span : sentencesOf(text)) sentences.emplace_back(span.of(text));
  EXPECT_EQ(join(sentences, "|"),
            "Dr. Ruiz paid 3.50 in the U.S. that day.|\"Why?\"|Nobody knew.|1. First|雨だ。|晴れた。");
}

TEST(Sentences, ArePackedIntoPiecesWithinTheirTokensInAnyScript) {
  for (const char* unit : {"word", "слово ", "字", "ቁልፍ", "ᏣᎳᎩ", "🦒", "a𠮷1"}) {
    const std::string text = repeated(unit, 200);
    std::string joined;
    for (const Span& piece : piecesOf(text, 20)) {
      EXPECT_LE(estimateTokens(piece.of(text)), 20U) << unit;
      joined += std::string(piece.of(text)) + (text.ends_with(' ') ? " " : "");
    }
    EXPECT_EQ(joined, text);
  }
  EXPECT_EQ(piecesOf("𠮷𠮷", 1).size(), 2U);
}

TEST(Tokens, AreEstimatedNearWhatO200kMakesOfEachScript) {
  // Counted with gpt-tokenizer's o200k_base.
  const std::vector<std::pair<const char*, double>> sentences{
      {"Арендатор обязан вернуть ключи до конца месяца и оплатить все счета за воду и электричество.", 22},
      {"Орендар повинен повернути ключі до кінця місяця та сплатити всі рахунки за воду.", 26},
      {"Ο ενοικιαστής πρέπει να επιστρέψει τα κλειδιά μέχρι το τέλος του μήνα.", 23},
      {"Վարձակալը պետք է վերադարձնի բանալիները մինչև ամսվա վերջ։", 17},
      {"დამქირავებელმა გასაღები თვის ბოლომდე უნდა დააბრუნოს.", 20},
      {"השוכר חייב להחזיר את המפתחות עד סוף החודש ולשלם את כל החשבונות.", 23},
      {"يجب على المستأجر إعادة المفاتيح قبل نهاية الشهر ودفع جميع فواتير الماء والكهرباء.", 24},
      {"مستأجر باید کلیدها را تا پایان ماه پس بدهد و همه قبض ها را پرداخت کند.", 23},
      {"किरायेदार को महीने के अंत तक चाबियाँ लौटानी होंगी और पानी के सभी बिल चुकाने होंगे।", 26},
      {"ভাড়াটিয়াকে মাসের শেষে চাবি ফেরত দিতে হবে এবং সব বিল পরিশোধ করতে হবে।", 24},
      {"வாடகைதாரர் மாத இறுதிக்குள் சாவிகளைத் திருப்பித் தர வேண்டும்.", 22},
      {"ผู้เช่าต้องคืนกุญแจภายในสิ้นเดือนและชำระค่าน้ำค่าไฟทั้งหมด", 25},
      {"ተከራዩ እስከ ወሩ መጨረሻ ድረስ ቁልፎቹን መመለስ አለበት።", 67},
      {"租户必须在月底之前归还钥匙，并付清所有水费和电费。", 20},
      {"借主は月末までに鍵を返却し、水道料金と電気料金をすべて支払わなければなりません。", 33},
      {"세입자는 이달 말까지 열쇠를 반납하고 수도 요금과 전기 요금을 모두 내야 합니다.", 27},
      {"Người thuê phải trả lại chìa khóa trước cuối tháng và thanh toán mọi hóa đơn tiền nước.", 21},
      {"Kiracı, ay sonuna kadar anahtarları iade etmek ve bütün faturaları ödemek zorundadır.", 24},
      {"Najemca musi zwrócić klucze do końca miesiąca i opłacić wszystkie rachunki za wodę.", 27},
      {"🎉🚀👍🏽🦒", 10},
  };
  for (const auto& [sentence, measured] : sentences) {
    const double ratio = static_cast<double>(estimateTokens(sentence)) / measured;
    EXPECT_GE(ratio, 0.95) << sentence;
    EXPECT_LE(ratio, 1.5) << sentence;
  }
}

TEST(Tokens, AreDigitsMarksAndRunsOfFiveLettersInAscii) {
  EXPECT_EQ(estimateTokens(""), 0U);
  EXPECT_EQ(estimateTokens("Seven  eleven,\n12 "), 8U);
}

TEST(Tokens, AreNoMoreThanBytes) {
  for (char32_t code = 0; code < 0x21000; ++code) {
    std::string text;
    appendUtf8(text, code);
    ASSERT_LE(estimateTokens(text), text.size()) << static_cast<uint32_t>(code);
  }
}

}  // namespace
}  // namespace thoughtgraph
