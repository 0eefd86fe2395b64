#include "text/parts.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "core/random.h"
#include "quote_promises.h"

namespace thoughtgraph {
namespace {

using Texts = std::vector<std::string>;

Texts textsOf(std::string_view text, size_t tokens, size_t overlap = 0) {
  Texts texts;
  for (const Span& part : partsOf(text, tokens, overlap)) texts.emplace_back(part.of(text));
  return texts;
}

std::string sentenceOf(Random& random) {
  std::string sentence = "Then";
  for (size_t words = 3 + random.below(10); words > 0; --words) sentence += " " + std::string(2 + random.below(8), 'o');
  return sentence + ".";
}

/// Headings, paragraphs and tables, whose cells have sentences too.
std::string documentOf(Random& random) {
  std::string text;
  for (size_t section = 0; section < 20; ++section) {
    text += "## 1. Heading\n\n";
    const bool isTable = random.chance(0.4);
    for (size_t count = 1 + random.below(12); count > 0; --count)
      text += isTable ? "| " + sentenceOf(random) + " " + sentenceOf(random) + " | 5 |\n" : sentenceOf(random) + " ";
    text += "\n\n";
  }
  return text;
}

TEST(Parts, BlankTextHasNoneAndShortTextOne) {
  EXPECT_EQ(textsOf("", 10), Texts{});
  EXPECT_EQ(textsOf(" \n\u3000\u00A0", 10), Texts{});
  EXPECT_EQ(textsOf("\n One. Two.\n", 10, 5), Texts{"One. Two."});
}

TEST(Parts, EndAtTheBestBreakThatIsNear) {
  EXPECT_EQ(textsOf("Aa bb cc dd. Ee ff gg.\n\nHh. Ii jj kk ll mm nn oo pp.", 16),
            (Texts{"Aa bb cc dd. Ee ff gg.", "Hh. Ii jj kk ll mm nn oo pp."}));
  EXPECT_EQ(textsOf("Aa bb cc dd ee. Ff\ngg hh ii jj kk.", 10), (Texts{"Aa bb cc dd ee.", "Ff\ngg hh ii jj kk."}));
  EXPECT_EQ(textsOf("aa bb cc dd ee ff", 5), (Texts{"aa bb cc", "dd ee ff"}));
  EXPECT_EQ(textsOf("甲方付款。乙方交付货物。", 9), (Texts{"甲方付款。", "乙方交付货物。"}));
}

TEST(Parts, RepeatTheLastSentenceOrWords) {
  EXPECT_EQ(textsOf("Aa bb cc. Dd ee ff. Gg hh ii.", 10, 5), (Texts{"Aa bb cc. Dd ee ff.", "Dd ee ff. Gg hh ii."}));
  EXPECT_EQ(textsOf("aa bb cc dd ee ff gg hh", 6, 2), (Texts{"aa bb cc dd ee", "dd ee ff gg hh"}));
}

TEST(Parts, AreEvenAndKeepRowsAndHeadingsWithTheirText) {
  Random random(1);
  for (size_t round = 0; round < 300; ++round) {
    const std::string text = documentOf(random);
    const size_t tokens = 150 + random.below(600);
    const size_t overlap = random.chance(0.5) ? 0 : random.below(tokens / 2);
    ASSERT_EQ(brokenPromiseOfSplitter(text, tokens, overlap), "");
    for (const std::string& part : textsOf(text, tokens, overlap)) {
      ASSERT_GE(estimateTokens(part), tokens / 3) << round;
      ASSERT_TRUE(part.ends_with("o.") || part.ends_with("5 |")) << part;
      ASSERT_EQ(std::ranges::count(part, '|') % 3, 0) << part;
    }
  }
}

TEST(Parts, KeepTheirPromisesForAnyText) {
  const auto pieces =
      std::to_array<std::string_view>({"word",   "Word",    " ",  "   ", "\n",     "\n\n", ". ", "。", "中",   "ก",
                                       "\u0E49", "e\u0301", "😀", "𠮷",  "\u3000", "| ",   "# ", "12", "\xFF", "\x80"});
  Random random(2);
  for (size_t round = 0; round < 10'000; ++round) {
    std::string text;
    for (size_t count = random.below(60); count > 0; --count) text += pieces.at(random.below(pieces.size()));
    const size_t tokens = 4 + random.below(30);
    const size_t overlap = random.below((tokens / 2) + 1);
    ASSERT_EQ(brokenPromiseOfSplitter(text, tokens, overlap), "") << tokens << " " << overlap << "\n" << text;
  }
}

TEST(Parts, StayFullToTheEndOfALongText) {
  for (const std::string unit : {"word ", "a", "かな", "One two. ", "# A\n", "| a |\n"}) {
    std::string text;
    while (text.size() < 500'000) text += unit;
    for (const size_t tokens : {size_t{40}, size_t{20'000}}) {
      const size_t fewest = (estimateTokens(text) / (tokens - (tokens / 4))) + 1;
      EXPECT_LE(partsOf(text, tokens, tokens / 4).size(), fewest * 4 / 3) << unit << tokens;
    }
  }
}

}  // namespace
}  // namespace thoughtgraph
