#include <random>

#include "cases.h"
#include "core/prompt.h"
#include "core/text.h"
#include "core/unicode.h"

namespace thoughtgraph {
namespace {

TEST(Value, SharesTextBetweenCopies) {
  const Value state = Value::object({{"text", "long"}, {"n", 1}});
  const Value changed = state.with({{"n", 2}, {"more", true}});
  EXPECT_EQ(toJson(changed), R"({"text":"long","n":2,"more":true})");
  EXPECT_EQ(state["n"], Value(1));
  EXPECT_EQ(changed["text"].identity(), state["text"].identity());
}

TEST(Json, KeepsOrderAndTheLastOfARepeatedKey) {
  EXPECT_EQ(toJson(parseJson(R"({"b":1,"a":[2.5,null],"b":3})"), JsonStyle::Spaced), R"({"b": 3, "a": [2.5, null]})");
  std::string wide = "{";
  for (int i = 0; i < 40; ++i) wide += "\"k" + std::to_string(i) + "\":1,";
  const Value object = parseJson(wide + R"("k30":2,"k3":2})");
  EXPECT_EQ(object.members().size(), 40U);
  EXPECT_EQ(object["k30"].number() + object["k3"].number(), 4);
}

TEST(Json, RefusesDeepNestingAndTrailingBytes) {
  EXPECT_TRUE(tryParseJson(std::string(128, '[') + std::string(128, ']')));
  EXPECT_CONTAINS(errorOf([] { parseJson(std::string(129, '[') + std::string(129, ']')); }), "limit_exceeded");
  EXPECT_FALSE(tryParseJson(std::string("{}\0x", 4)));
}

TEST(Json, WritesValidText) {
  EXPECT_EQ(toJson("a\"\\\n\x01é\xFF"), R"("a\"\\\n\u0001é�")");
  EXPECT_EQ(validUtf8("\xED\xA0\x80😀\xC3"), "���😀�");
}

TEST(Json, ReadsAndWritesNumbers) {
  EXPECT_EQ(formatNumber(-3), "-3");
  EXPECT_EQ(formatNumber(0.1), "0.1");
  EXPECT_EQ(parseNumber("+.5"), 0.5);
  EXPECT_EQ(parseNumber("-007.25"), -7.25);
  EXPECT_EQ(parseNumber("1e3"), 1000);
  for (const char* bad : {"", "-", ".", "1e999", "1x", "1 ", "--1", "1.2.3"}) EXPECT_FALSE(parseNumber(bad)) << bad;
}

TEST(Text, OrdersNumbersInNamesByValue) {
  const std::vector<std::string> ordered{"List 1", "List 1/a", "List 2", "List 10", "List 10.2", "List 11", "List 100"};
  for (size_t i = 0; i < ordered.size(); ++i) {
    for (size_t j = 0; j < ordered.size(); ++j) EXPECT_EQ(naturallyBefore(ordered[i], ordered[j]), i < j) << i << j;
  }
}

TEST(Prompt, EscapingIsUndoneExactly) {
  const std::vector<std::string> pieces{"<", "</", "&", "amp;", "lt;", "&lt;", "Doc1", "Merged", ">", " ", "b", "|"};
  std::mt19937 random(1);  // NOLINT(cert-msc51-cpp): a fixed seed makes a failure repeatable
  for (int round = 0; round < 20000; ++round) {
    std::string text;
    for (int i = 0; i < 8; ++i) text += pieces[random() % pieces.size()];
    const std::string escaped = escapeTags(text);
    ASSERT_EQ(unescapeTags(escaped), text);
    ASSERT_FALSE(contains(escaped, "</Doc1>") || contains(escaped, "<Merged>")) << escaped;
  }
}

}  // namespace
}  // namespace thoughtgraph
