#include "text/changes.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "core/random.h"
#include "core/unicode.h"

namespace thoughtgraph {
namespace {

using Kind = TextChange::Kind;

std::string redline(std::string_view before, std::string_view after) {
  std::string shown;
  for (const auto& [kind, text] : changesBetween(before, after)) {
    const std::string words(text);
    shown += kind == Kind::Same ? words : kind == Kind::Removed ? "[-" + words + "-]" : "{+" + words + "+}";
  }
  return shown;
}

size_t bytesChanged(std::string_view before, std::string_view after) {
  size_t bytes = 0;
  for (const auto& [kind, text] : changesBetween(before, after)) bytes += kind == Kind::Same ? 0 : text.size();
  return bytes;
}

TEST(Changes, AFigureChangesWhole) {
  EXPECT_EQ(redline("Pay £1,250.50 by 2024-01-05.", "Pay £1,250.75 by 2024-01-06."),
            "Pay [-£1,250.50-]{+£1,250.75+} by [-2024-01-05-]{+2024-01-06+}.");
  EXPECT_EQ(redline("It was -5% of 10 000 units.", "It was 5% of 12 000 units."),
            "It was [--5%-]{+5%+} of [-10 000-]{+12 000+} units.");
}

TEST(Changes, OneWordIsOneChange) {
  EXPECT_EQ(redline("The Tenant shall not sublet.", "The Tenant shall sublet."), "The Tenant shall [-not -]sublet.");
  EXPECT_EQ(redline("租户应当支付租金。", "租户可以支付租金。"), "租户[-应当-]{+可以+}支付租金。");
}

TEST(Changes, ARewrittenSentenceKeepsNoStrayWords) {
  EXPECT_EQ(redline("Rent is due monthly. Late sums bear the usual rate of interest. Notices go by post.",
                    "Rent is due monthly. Any delay entitles the owner to one week of extra rent. Notices go by post."),
            "Rent is due monthly. [-Late sums bear the usual rate of interest-]"
            "{+Any delay entitles the owner to one week of extra rent+}. Notices go by post.");
}

TEST(Changes, ARowChangesWithinItsCells) {
  EXPECT_EQ(redline("| Acme | net 30 days | 5 |\n", "| Acme net | 30 days | 6 |\n"),
            "| Acme {+net +}| [-net -]30 days | [-5-]{+6+} |\n");
  EXPECT_EQ(redline("| A | 1 |\n| B | 2 |\n| C | 3 |", "| A | 1 |\n| C | 4 |"),
            "| A | 1 |\n[-| B | 2 |\n-]| C | [-3-]{+4+} |");
}

TEST(Changes, WrappingAndSplittingChangeOnlySpace) {
  EXPECT_EQ(
      redline("The rent is due\non the first day of each month.", "The rent is due on the\nfirst day of each month."),
      "The rent is due[-\n-]{+ +}on the[- -]{+\n+}first day of each month.");
  EXPECT_EQ(redline("Rent is due monthly. Notices go by post.", "Rent is due monthly.\n\nNotices go by post."),
            "Rent is due monthly.[- -]{+\n\n+}Notices go by post.");
}

TEST(Changes, UnrelatedParagraphsDoNotRunTogether) {
  EXPECT_EQ(redline("Start\n\nCats purr.\n\nEnd", "Start\n\nRain fell.\n\nShips left.\n\nEnd"),
            "Start\n\n[-Cats purr.\n\n-]{+Rain fell.\n\nShips left.\n\n+}End");
}

TEST(Changes, LongTextsStayAligned) {
  // Every line differs, and each comes many times over, so that no line and no phrase is a sure landmark.
  for (const char* gap : {"\n\n", " "}) {
    std::string before;
    std::string after;
    for (size_t i = 0; i < 3000; ++i) {
      const std::string clause = "Clause " + std::to_string(i % 100) + " binds party " + std::to_string(i % 50);
      before += clause + " to pay in time." + gap;
      after += clause + " to pay in full." + gap;
    }
    EXPECT_EQ(bytesChanged(before, after), 3000 * 8U);
  }
}

TEST(Changes, AlwaysSpellBothTexts) {
  constexpr auto kPieces =
      std::to_array<const char*>({"the ", "fee ", "Rent", " ",  "\n", "\n\n", "\r\n", "| ",     "\\|", "1",
                                  ",000", "£",    "-",    ". ", "租", "😀",   "é",    "\u00a0", "## ", "(a) "});
  Random random(1);
  for (size_t round = 0; round < 3000; ++round) {
    std::string before;
    std::string after;
    for (size_t left = random.below(round % 50 == 0 ? 3000 : 40); left > 0; --left) {
      const char* piece = kPieces[random.below(kPieces.size())];
      if (random.chance(0.85)) before += piece;
      if (random.chance(0.85)) after += piece;
    }
    std::string earlier;
    std::string later;
    for (const auto& [kind, text] : changesBetween(before, after)) {
      ASSERT_FALSE(text.empty());
      ASSERT_EQ(validUtf8(text), text);
      if (kind != Kind::Added) earlier += text;
      if (kind != Kind::Removed) later += text;
    }
    ASSERT_EQ(earlier, before);
    ASSERT_EQ(later, after);
  }
}

}  // namespace
}  // namespace thoughtgraph
