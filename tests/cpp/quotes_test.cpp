#include "text/quotes.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "cases.h"
#include "core/field.h"
#include "core/random.h"
#include "quote_promises.h"

namespace thoughtgraph {
namespace {

/// Each match in brackets, after a "~" if it has slips.
std::string matchesOf(std::string_view text, std::string_view quote) {
  std::string shown;
  for (const auto& [span, hasSlips] : QuoteFinder(text).findAll(quote))
    shown += (hasSlips ? "~[" : "[") + std::string(span.of(text)) + "]";
  return shown;
}

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST(Quotes, Cases) {
  for (const Value& value : readCases("quotes.jsonl")) {
    const Field row(value, "row");
    SCOPED_TRACE(row["about"].text());
    const std::string text = row["text"].text();
    for (const std::string kind : {"exact", "slips"}) {
      const Value found = row[kind].orElse(Value::object()).value();
      for (const auto& [quote, words] : found.members()) {
        const std::string first = (kind == "slips" ? "~[" : "[") + Field(words, "words").text() + "]";
        EXPECT_EQ(matchesOf(text, quote).substr(0, first.size()), first) << quote;
      }
    }
    for (const std::string& quote : row["absent"].orElse(Value::array()).texts())
      EXPECT_EQ(matchesOf(text, quote), "") << quote;
  }
}

TEST(Quotes, GivesAllThatMatchEquallyWell) {
  EXPECT_EQ(matchesOf("Net 30. NET  30, net 300", "net 30"), "[Net 30][NET  30]");
  EXPECT_EQ(matchesOf("ha ha ha ha ha", "ha ha"), "[ha ha][ha ha]");
  const std::string slipped = "we keep the papers locked away. We keep the papers locked away. ";
  EXPECT_EQ(matchesOf(slipped, "we keep papers locked away"),
            "~[we keep the papers locked away]~[We keep the papers locked away]");
  EXPECT_EQ(matchesOf(slipped + "We keep papers locked away.", "we keep papers locked away"),
            "[We keep papers locked away]");
}

TEST(Quotes, FindsASlipAmongManyLikeSentences) {
  std::string text;
  for (size_t i = 0; i < 5000; ++i)
    text += "The receiving party shall return the box " + std::to_string(i) + " at once. ";
  EXPECT_EQ(matchesOf(text, "The recieving party shall return box 4321 at once"),
            "~[The receiving party shall return the box 4321 at once]");
}

TEST(Quotes, KeepsItsPromisesForAnyText) {
  const auto pieces = std::to_array<std::string_view>(
      {"the ", "not ",   "papers ", "a",   "1",  "500", ",",       ".",      "-",      " ",  "\n",
       "…",    "(3)",    "three ",  "$",   "不", "的",  "e\u0301", "\u0301", "\u00AD", "😀", "\xFF",
       "\x80", "](a/b)", "> ",      "[x]", "|",  "“",   "，",      "５",     "<br>"});
  Random random(1);
  const auto textOf = [&](size_t count) {
    std::string text;
    while (count-- > 0) text += pieces.at(random.below(pieces.size()));
    return text;
  };
  for (size_t round = 0; round < 5000; ++round) {
    const std::string before = textOf(random.below(8));
    const std::string after = textOf(random.below(8));
    const std::string text = textOf(3) + before + textOf(random.below(2)) + after + textOf(3) + before;
    const std::string quote = before + textOf(random.below(2)) + after;
    ASSERT_EQ(brokenPromiseOfFinder(text, quote), "") << text << "\n" << quote;
  }
}

TEST(Quotes, NeverForgivesADigit) {
  const std::string text = "The buyer pays 1,250.75 for 30 of the 4096 units, at -12 degrees, from 2024-03-05 on.";
  const QuoteFinder finder(text);
  ASSERT_EQ(finder.findAll(text).size(), 1U);
  for (size_t at = 0; at < text.size(); ++at) {
    EXPECT_TRUE(finder.findAll(std::string(text).insert(at, "7")).empty()) << at;
    if (text[at] < '0' || text[at] > '9') continue;
    EXPECT_TRUE(finder.findAll(std::string(text).erase(at, 1)).empty()) << at;
    EXPECT_TRUE(finder.findAll(std::string(text).replace(at, 1, "8")).empty()) << at;
  }
}

// Each of these would take hours if the search were quadratic.
TEST(Quotes, CopesWithRepetitionAndLongQuotes) {
  constexpr size_t kTimes = 200'000;
  for (const std::string unit : {"word ", "a", "1 ", "的", "the papers ", "](a/b) ", "> \n", "1,"}) {
    const std::string text = repeated(unit, kTimes);
    const std::string half = repeated(unit, kTimes / 2);
    const QuoteFinder finder(text);
    EXPECT_EQ(finder.findAll(text).size(), 1U) << unit;
    EXPECT_TRUE(finder.findAll(half + " end").empty()) << unit;
    EXPECT_TRUE(finder.findAll("start " + half).empty()) << unit;
    EXPECT_TRUE(finder.findAll(repeated(unit + "… ", 7) + "end").empty()) << unit;
  }
  const std::string text = repeated("we keep the papers locked away. ", kTimes / 4);
  EXPECT_EQ(QuoteFinder(text).findAll("we keep papers locked away").size(), kTimes / 4);
  EXPECT_EQ(QuoteFinder(text).findAll("we keep papers locked away. " + text.substr(32)).size(), 1U);
}

}  // namespace
}  // namespace thoughtgraph
